// Package azure holds what the Azure services have in common at the Terraform edge. It is not a
// service: it registers nothing.
package azure

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-azure-helpers/resourcemanager/location"
	"github.com/hashicorp/go-azure-helpers/resourcemanager/resourcegroups"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/api/arm"
	"github.com/unnest/terraform-provider-unnest/internal/arguments"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
)

// Provisioning is how ARM reports on a slow create.
var Provisioning = &lifecycle.Progress{Attribute: "provisioning_state", Phase: arm.PhaseOf, Creating: arm.StateCreating, Failed: arm.StateFailed}

// ParentIdentity is the identity of anything that lives directly in a resource group.
var ParentIdentity = []lifecycle.IdentityAttribute{
	{Name: "subscription_id", Description: "The ID of the subscription."},
	{Name: "resource_group_name", Description: "The name of the resource group."},
	{Name: "name", Description: "The name of the resource."},
}

// ResourceGroupName is the schema of resource_group_name.
func ResourceGroupName() *schema.Schema {
	return arguments.AnyCase(&schema.Schema{
		Required: true, ForceNew: true, ValidateFunc: resourcegroups.ValidateName,
		Description: "The name of its resource group. Changing it replaces the resource.",
	})
}

// NormalLocation spells "West Europe" and "WestEurope" as "westeurope".
func NormalLocation(text string) string { return location.Normalize(strings.TrimSpace(text)) }

// Location makes s an Azure location, in any spelling.
func Location(s *schema.Schema) *schema.Schema {
	s.ValidateDiagFunc = arguments.Check(func(text string) error {
		name := NormalLocation(text)
		if name == "" || strings.ContainsFunc(name, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }) {
			return fmt.Errorf(`%q is not an Azure location: write it like "westeurope" or "West Europe"`, text)
		}
		return nil
	})
	return arguments.Spelled(s, NormalLocation)
}

// CheckLocationExists catches a mistyped location before a replacement deletes anything for it.
func CheckLocationExists(ctx context.Context, client *arm.Client, subscriptionID, name string) error {
	known, err := client.Locations(ctx, subscriptionID)
	if err != nil || len(known) == 0 || slices.Contains(known, name) {
		return err
	}
	return &lifecycle.Problem{
		Summary:   fmt.Sprintf("The subscription has no location %q", name),
		Detail:    `Check the spelling against "az account list-locations": the replacement deletes the old object first.`,
		Attribute: "location",
	}
}

// SaveNames stores a parent's name and resource group. Azure keeps the name's own casing only in
// the body, and an import ID may be in any.
func SaveNames(d *schema.ResourceData, resourceGroup, name, nameInBody string) error {
	return errors.Join(d.Set("resource_group_name", resourceGroup), d.Set("name", arguments.Respell(name, []string{nameInBody})))
}

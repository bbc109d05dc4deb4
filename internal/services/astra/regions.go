package astra

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/api/astra"
	"github.com/unnest/terraform-provider-unnest/internal/arguments"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
)

// adviceTimeout keeps a check that a plan or a write can do without from holding it up.
const adviceTimeout = 30 * time.Second

func regionArgument(description string) *schema.Schema {
	return arguments.Spelled(&schema.Schema{
		Required: true, ForceNew: true, ValidateDiagFunc: arguments.Check(astra.CheckRegion), Description: description,
	}, astra.NormalRegion)
}

// checkRegionOffered refuses a region that such a database cannot be in. Without the list, which
// not every token may read, it leaves the verdict to Astra.
func (s service) checkRegionOffered(ctx context.Context, database astra.DatabaseSpec, region string) error {
	ctx, cancel := context.WithTimeout(ctx, adviceTimeout)
	defer cancel()
	all, err := s.client.Regions(ctx, database.RegionType())
	if err != nil {
		tflog.Info(ctx, fmt.Sprintf("not checking the region %s: %v", region, err))
	}
	var offered []string
	for _, candidate := range all {
		if candidate.CloudProvider == database.CloudProvider {
			offered = append(offered, candidate.Name)
		}
	}
	if len(offered) == 0 || slices.Contains(offered, region) {
		return nil
	}
	return &lifecycle.Problem{
		Summary: fmt.Sprintf("Astra has no %s region %q on %s", database.RegionType(), region, database.CloudProvider),
		Detail: fmt.Sprintf("All regions of database %q must be in that cloud. Choose from: %s.",
			database.Name, strings.Join(slices.Compact(offered), ", ")),
		Attribute: "region",
	}
}

// checkAtPlan is for a mistake that no other change in the plan can put right, so its Problem is
// an error. A check that cannot be made is left to the apply.
func checkAtPlan(ctx context.Context, meta any, check func(context.Context, service) error) error {
	ctx, cancel := context.WithTimeout(ctx, adviceTimeout)
	defer cancel()
	s, err := connect(ctx, meta)
	if err == nil {
		err = check(ctx, s)
	}
	if problem, ok := errors.AsType[*lifecycle.Problem](err); ok {
		return problem
	}
	return nil
}

package appconfiguration

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/api/appconfig"
	"github.com/unnest/terraform-provider-unnest/internal/arguments"
	"github.com/unnest/terraform-provider-unnest/internal/azure"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
)

func storeDataSource() *schema.Resource {
	resource := storeSchema()
	attributes := arguments.ReadOnly(resource)
	attributes["name"] = arguments.Lookup(resource["name"], "The store's name.")
	attributes["resource_group_name"] = arguments.Lookup(resource["resource_group_name"], "The name of its resource group.")
	attributes["provisioning_state"] = azure.ProvisioningState()
	attributes["replicas"] = arguments.ComputedList("All its replicas, whoever manages them, sorted by name.", map[string]*schema.Schema{
		"id":                 arguments.Computed(schema.TypeString, "The replica's ID, which is also its import ID."),
		"name":               arguments.Computed(schema.TypeString, "The replica's name."),
		"location":           arguments.Computed(schema.TypeString, "The replica's location."),
		"endpoint":           arguments.Computed(schema.TypeString, "The replica's URL."),
		"provisioning_state": azure.ProvisioningState(),
	})
	return lifecycle.DataSource("Reads an Azure App Configuration store and lists its replicas. It reads no keys.", attributes, connect, lookUpStore)
}

func lookUpStore(ctx context.Context, d *schema.ResourceData, s service) diag.Diagnostics {
	id, err := s.storeID(ctx, d)
	if err != nil {
		return lifecycle.Failure("read", id, err, "")
	}
	store, err := s.client.Store(ctx, id)
	if err != nil {
		return lifecycle.Failure("read", id, err, "")
	}
	replicas, err := s.client.Replicas(ctx, id)
	if err != nil {
		return lifecycle.Failure("list the replicas of", id, err, "")
	}
	slices.SortFunc(replicas, func(a, b appconfig.Replica) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })

	listed := make([]any, len(replicas))
	for i, replica := range replicas {
		listed[i] = map[string]any{
			"id":                 appconfig.ReplicaID{Store: id, Name: replica.Name}.ID(),
			"name":               replica.Name,
			"location":           azure.NormalLocation(replica.Location),
			"endpoint":           replica.Properties.Endpoint,
			"provisioning_state": replica.Properties.ProvisioningState,
		}
	}
	d.SetId(id.ID())
	return diag.FromErr(errors.Join(saveStore(d, id, store), d.Set("provisioning_state", store.Properties.ProvisioningState), d.Set("replicas", listed)))
}

func replicaDataSource() *schema.Resource {
	resource := replicaSchema()
	attributes := arguments.ReadOnly(resource)
	attributes["configuration_store_id"] = arguments.Lookup(resource["configuration_store_id"], "The ID of the store.")
	attributes["name"] = arguments.Lookup(resource["name"], "The replica's name.")
	attributes["provisioning_state"] = azure.ProvisioningState()
	return lifecycle.DataSource("Reads one replica of an Azure App Configuration store.", attributes, connect, lookUpReplica)
}

func lookUpReplica(ctx context.Context, d *schema.ResourceData, s service) diag.Diagnostics {
	id, err := replicaID(d.Get)
	if err != nil {
		return diag.FromErr(err)
	}
	replica, err := s.client.Replica(ctx, id)
	if err != nil {
		return lifecycle.Failure("read", id, err, "")
	}
	d.SetId(id.ID())
	return diag.FromErr(errors.Join(saveReplica(d, id, replica), d.Set("provisioning_state", replica.Properties.ProvisioningState)))
}

package appconfiguration

import (
	"context"
	"errors"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/api"
	"github.com/unnest/terraform-provider-unnest/internal/api/appconfig"
	"github.com/unnest/terraform-provider-unnest/internal/arguments"
	"github.com/unnest/terraform-provider-unnest/internal/azure"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
)

func replicaResource() *schema.Resource {
	return lifecycle.Resource[service, appconfig.ReplicaID]{
		Description: "A replica of an Azure App Configuration store. The store may be managed here, in another state, or by azurerm.",
		Schema:      replicaSchema(),
		Timeouts:    timeouts,
		Progress:    azure.Provisioning,
		Identity: lifecycle.Identity[appconfig.ReplicaID]{
			Parse: appconfig.ParseReplicaID,
			Attributes: []lifecycle.IdentityAttribute{
				{Name: "configuration_store_id", Description: "The ID of the store."},
				{Name: "name", Description: "The name of the replica."},
			},
			Split: func(id appconfig.ReplicaID) []string { return []string{id.Store.ID(), id.Name} },
			Join:  func(v []string) string { return v[0] + "/replicas/" + v[1] },
		},
		Connect: connect,
		Plan:    planReplica,
		Create:  createReplica,
		Read:    readReplica,
		Update:  updateReplica,
		Delete:  deleteReplica,
	}.Build()
}

func replicaSchema() map[string]*schema.Schema {
	return map[string]*schema.Schema{
		"configuration_store_id": arguments.ParentID("The ID of the store. Its SKU must be `standard` or `premium`. Changing it replaces the replica.", appconfig.ParseStoreID),
		"name": arguments.AnyCase(&schema.Schema{
			Required: true, ForceNew: true, ValidateDiagFunc: arguments.Check(checkReplicaName),
			Description: "The replica's name. It is 1 to 50 letters and digits, and at most 60 together with the store's. Changing it replaces the replica.",
		}),
		"location": azure.Location(&schema.Schema{
			Required: true, ForceNew: true,
			Description: "The replica's location. It may be neither the store's nor another replica's. Changing it replaces the replica.",
		}),
		"endpoint": arguments.Computed(schema.TypeString, "The replica's URL."),
	}
}

func (s service) replica(id appconfig.ReplicaID) lifecycle.Object[appconfig.Replica] {
	return lifecycle.Object[appconfig.Replica]{
		Runner: s.runner, Type: replicaType, ID: id, Lock: s.lock(id.Store),
		Find: func(ctx context.Context) (appconfig.Replica, error) { return s.client.Replica(ctx, id) },
		FindShared: func(ctx context.Context) (appconfig.Replica, error) {
			siblings, err := s.sharedReplicas(ctx, id.Store, id.Name)
			if err != nil {
				return appconfig.Replica{}, err
			}
			for _, sibling := range siblings {
				if strings.EqualFold(sibling.Name, id.Name) {
					return sibling, nil
				}
			}
			return appconfig.Replica{}, api.ErrNotFound
		},
		Save:     func(d *schema.ResourceData, replica appconfig.Replica) error { return saveReplica(d, id, replica) },
		Progress: azure.Provisioning,
		Status:   func(replica appconfig.Replica) string { return replica.Properties.ProvisioningState },
		Resume:   s.client.Resume,
	}
}

func (s service) sharedReplicas(ctx context.Context, store appconfig.StoreID, reader string) ([]appconfig.Replica, error) {
	return lifecycle.Share(ctx, s.runner, lifecycle.Sharing{Parent: s.lock(store), Kind: "replicas", Reader: reader},
		func(ctx context.Context) ([]appconfig.Replica, error) { return s.client.Replicas(ctx, store) })
}

func createReplica(ctx context.Context, d *schema.ResourceData, s service) diag.Diagnostics {
	id, err := replicaID(d.Get)
	if err != nil {
		return diag.FromErr(err)
	}
	location := azure.NormalLocation(d.Get("location").(string))
	return s.replica(id).Create(ctx, d, lifecycle.Creation{
		Check: func(ctx context.Context) error { return s.checkNewReplica(ctx, id, location) },
		Send: func(ctx context.Context) (api.Operation, error) {
			return s.client.BeginCreateReplica(ctx, id, location)
		},
		Remove: func(ctx context.Context) (api.Operation, error) {
			return s.beginDeleteReplica(ctx, id)
		},
	})
}

func readReplica(ctx context.Context, d *schema.ResourceData, s service, id appconfig.ReplicaID) diag.Diagnostics {
	return s.replica(id).Read(ctx, d)
}

// updateReplica only waits for a create that is still running: Azure cannot change a replica.
func updateReplica(ctx context.Context, d *schema.ResourceData, s service, id appconfig.ReplicaID) diag.Diagnostics {
	return s.replica(id).Update(ctx, d)
}

func deleteReplica(ctx context.Context, d *schema.ResourceData, s service, id appconfig.ReplicaID) diag.Diagnostics {
	return s.replica(id).Delete(ctx, d, lifecycle.Deletion[appconfig.Replica]{
		Send: func(ctx context.Context, _ appconfig.Replica) (api.Operation, error) {
			return s.beginDeleteReplica(ctx, id)
		},
		After: func(ctx context.Context, _ appconfig.Replica) diag.Diagnostics {
			return azure.AwaitName(ctx, id, func() error {
				taken := s.client.CheckName(ctx, id.Store.SubscriptionID, id.GlobalName())
				if errors.Is(taken, api.ErrNameTaken) {
					if _, err := s.client.Replica(ctx, id); err == nil {
						return nil // someone has already made it again
					}
				}
				return taken
			})
		},
	})
}

func (s service) beginDeleteReplica(ctx context.Context, id appconfig.ReplicaID) (api.Operation, error) {
	store, err := s.client.Store(ctx, id.Store)
	if err == nil {
		err = checkStoreIdle(id.Store, store)
	}
	if err == nil {
		err = s.checkReplicasIdle(ctx, id.Store)
	}
	if err != nil {
		return nil, err
	}
	return s.client.BeginDeleteReplica(ctx, id)
}

func replicaID(values arguments.Values) (appconfig.ReplicaID, error) {
	store, err := appconfig.ParseStoreID(values.String("configuration_store_id"))
	return appconfig.ReplicaID{Store: store, Name: values.String("name")}, err
}

func saveReplica(d *schema.ResourceData, id appconfig.ReplicaID, replica appconfig.Replica) error {
	return errors.Join(
		azure.SaveParentID(d, "configuration_store_id", id.Store),
		d.Set("name", arguments.Respell(id.Name, []string{replica.Name})),
		d.Set("location", azure.NormalLocation(replica.Location)),
		d.Set("endpoint", replica.Properties.Endpoint),
	)
}

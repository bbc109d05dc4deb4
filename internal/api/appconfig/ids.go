// Package appconfig is the management API of Azure App Configuration.
package appconfig

import (
	"fmt"

	"github.com/unnest/terraform-provider-unnest/internal/api/arm"
)

const (
	storeForm   = arm.GroupForm + "/providers/Microsoft.AppConfiguration/configurationStores/{store}"
	replicaForm = storeForm + "/replicas/{replica}"
)

// StoreID identifies a configuration store.
type StoreID struct {
	SubscriptionID string
	ResourceGroup  string
	Name           string
}

// ParseStoreID accepts any casing.
func ParseStoreID(text string) (StoreID, error) {
	names, err := storeForm.Parse(text)
	if err != nil {
		return StoreID{}, err
	}
	return StoreID{names[0], names[1], names[2]}, nil
}

// ID is the ARM ID.
func (id StoreID) ID() string { return storeForm.Format(id.SubscriptionID, id.ResourceGroup, id.Name) }

func (id StoreID) String() string { return fmt.Sprintf("store %q", id.Name) }

// ReplicaID identifies a replica of a store.
type ReplicaID struct {
	Store StoreID
	Name  string
}

// ParseReplicaID accepts any casing.
func ParseReplicaID(text string) (ReplicaID, error) {
	names, err := replicaForm.Parse(text)
	if err != nil {
		return ReplicaID{}, err
	}
	return ReplicaID{StoreID{names[0], names[1], names[2]}, names[3]}, nil
}

// ID is the ARM ID.
func (id ReplicaID) ID() string { return id.Store.ID() + "/replicas/" + id.Name }

func (id ReplicaID) String() string { return fmt.Sprintf("replica %q of %s", id.Name, id.Store) }

// GlobalName is the replica's host name, which competes with the names of all stores in Azure.
func (id ReplicaID) GlobalName() string { return id.Store.Name + "-" + id.Name }

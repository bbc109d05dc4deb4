package migrate

import (
	"errors"
	"strings"

	"github.com/unnest/terraform-provider-unnest/internal/api/appconfig"
	"github.com/unnest/terraform-provider-unnest/internal/azure"
)

var storeSource = source{
	provider:   "azurerm",
	signIn:     azureSignIn,
	parentType: "unnest_app_configuration",
	link:       "configuration_store_id",
	nested:     "replica",
	harm:       "azurerm deletes every replica\nthat its own blocks do not list, ours among them. Those blocks then count for nothing, so delete them",
	split:      splitStore,
	successor: func(attribute string) string {
		switch {
		case strings.HasSuffix(attribute, "_key"):
			return "the data source unnest_app_configuration_access_keys"
		case attribute == "replica":
			return "replicas of the data source unnest_app_configuration"
		}
		return ""
	},
}

func splitStore(id string, store attributes) ([]child, error) {
	storeID, err := appconfig.ParseStoreID(id)
	if err != nil {
		return nil, errors.New("its id is not that of a store")
	}
	var replicas []struct {
		Name     string `json:"name"`
		Location string `json:"location"`
	}
	if err := store.get("replica", &replicas); err != nil {
		return nil, err
	}
	var children []child
	for _, replica := range replicas {
		if replica.Name == "" || replica.Location == "" {
			return nil, errors.New("a replica lacks its name or its location")
		}
		children = append(children, child{
			resourceType: "unnest_app_configuration_replica", name: replica.Name,
			importID: appconfig.ReplicaID{Store: storeID, Name: replica.Name}.ID(),
			settings: []setting{text("name", replica.Name), text("location", azure.NormalLocation(replica.Location))},
		})
	}
	return children, nil
}

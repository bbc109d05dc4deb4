// Package astra serves DataStax Astra DB databases and their datacenters.
package astra

import (
	"context"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/api/astra"
	"github.com/unnest/terraform-provider-unnest/internal/clients"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
	"github.com/unnest/terraform-provider-unnest/internal/locks"
)

const (
	databaseType   = "unnest_astra_database"
	datacenterType = "unnest_astra_datacenter"
)

var (
	timeouts = lifecycle.Timeouts{Create: 40 * time.Minute, Read: 5 * time.Minute, Update: 40 * time.Minute, Delete: 40 * time.Minute}
	progress = &lifecycle.Progress{Attribute: "status", Phase: astra.PhaseOf, Creating: astra.StatusPending, Failed: astra.StatusError}
)

// Registration lists what the service offers.
type Registration struct{}

// Resources returns the resources by type.
func (Registration) Resources() map[string]*schema.Resource {
	return map[string]*schema.Resource{
		databaseType:   databaseResource(),
		datacenterType: datacenterResource(),
	}
}

// DataSources returns the data sources by type.
func (Registration) DataSources() map[string]*schema.Resource {
	return map[string]*schema.Resource{
		databaseType:           databaseDataSource(),
		"unnest_astra_regions": regionsDataSource(),
	}
}

type service struct {
	client *astra.Client
	runner *lifecycle.Runner
}

func connect(_ context.Context, meta any) (service, error) {
	all := meta.(*clients.Clients)
	client, err := all.Astra()
	return service{client: client, runner: all.Runner}, err
}

func (s service) lock(database astra.DatabaseID) locks.Key {
	return locks.NewKey(s.client.Endpoint(), database.ID())
}

// Package fastly serves Fastly services, their backends and domains, and their activation.
//
// Backends and classic domains belong to a version, and a version that has been active is locked.
// So they all edit one draft, which the activation takes live. Nothing about that draft passes
// between runs but a mark in its comment: see standing.go.
package fastly

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/api/fastly"
	"github.com/unnest/terraform-provider-unnest/internal/clients"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
	"github.com/unnest/terraform-provider-unnest/internal/locks"
)

const (
	serviceType    = "unnest_fastly_service"
	activationType = "unnest_fastly_activation"
	domainType     = "unnest_fastly_domain"
)

var timeouts = lifecycle.Timeouts{Create: 20 * time.Minute, Read: 5 * time.Minute, Update: 20 * time.Minute, Delete: 20 * time.Minute}

// childTypes lists what versions hold. A further type needs a childType and a place here.
var childTypes = []anyChildType{backends, serviceDomains}

// Registration lists what the service offers.
type Registration struct{}

// Resources returns the resources by type.
func (Registration) Resources() map[string]*schema.Resource {
	connect := connectWith(&sync.Map{})
	resources := map[string]*schema.Resource{
		serviceType:    serviceResource(connect),
		activationType: activationResource(connect),
		domainType:     domainResource(connect),
	}
	for _, t := range childTypes {
		resources[t.resourceType()] = t.resource(connect)
	}
	return resources
}

// DataSources returns the data sources by type.
func (Registration) DataSources() map[string]*schema.Resource {
	return map[string]*schema.Resource{serviceType: serviceDataSource(connectWith(nil))}
}

// account is Fastly as one provider process reaches it.
type account struct {
	client *fastly.Client
	runner *lifecycle.Runner
	// runs holds a *run for each service that this process writes to.
	runs *sync.Map
}

type connector = func(ctx context.Context, meta any) (account, error)

func connectWith(runs *sync.Map) connector {
	return func(_ context.Context, meta any) (account, error) {
		all := meta.(*clients.Clients)
		client, err := all.Fastly()
		return account{client: client, runner: all.Runner, runs: runs}, err
	}
}

func (a account) lock(service fastly.ServiceID) locks.Key {
	return locks.NewKey(a.client.Endpoint(), service.ID())
}

// lockName stands in for the lock of a service, where there is no service yet, or none at all.
func (a account) lockName(name string) locks.Key {
	return locks.NewKey(a.client.Endpoint(), "name "+name)
}

// turn is a place in a service's queue. The verb is also the name of the timeout.
func (a account) turn(d *schema.ResourceData, verb string, what fmt.Stringer, service fastly.ServiceID) lifecycle.Write {
	return lifecycle.Write{
		Request: locks.Request{Key: a.lock(service), Purpose: verb + " " + what.String(), Delete: verb == schema.TimeoutDelete},
		Timeout: d.Timeout(verb),
	}
}

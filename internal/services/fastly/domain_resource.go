package fastly

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/api"
	"github.com/unnest/terraform-provider-unnest/internal/api/fastly"
	"github.com/unnest/terraform-provider-unnest/internal/arguments"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
)

func domainResource(connect connector) *schema.Resource {
	return lifecycle.Resource[account, fastly.DomainID]{
		Description: "A versionless Fastly domain, the only kind on accounts made since 16 September 2025. A change to it takes effect at once, with no activation.",
		Schema: map[string]*schema.Schema{
			"fqdn": domainName(),
			"service_id": arguments.Equivalent(&schema.Schema{
				Optional: true, ValidateDiagFunc: arguments.Check(checkLink),
				Description: "The ID of the service that answers for the domain. Changing it moves the domain in place.",
			}, sameTrimmed),
			"description": arguments.Equivalent(&schema.Schema{Optional: true, Description: "A note about the domain."}, sameTrimmed),
			"domain_id":   arguments.Computed(schema.TypeString, "The same as `id`."),
		},
		Timeouts: timeouts,
		Identity: opaqueIdentity("id", "The ID of the domain.", fastly.ParseDomainID),
		Connect:  connect,
		Create:   createDomain,
		Read:     readDomain,
		Update:   updateDomain,
		Delete:   deleteDomain,
	}.Build()
}

func checkLink(serviceID string) (err error) {
	if serviceID != "" {
		_, err = fastly.ParseServiceID(serviceID)
	}
	return err
}

// namedDomain is a domain's ID with the name that people know it by.
type namedDomain struct {
	fastly.DomainID
	fqdn string
}

func (id namedDomain) String() string {
	return fmt.Sprintf("versionless domain %q", cmp.Or(id.fqdn, id.ID()))
}

// domain takes the lock of the service that it is joining, else of the one that it is leaving.
func (a account) domain(d *schema.ResourceData, id fastly.DomainID) lifecycle.Object[fastly.Domain] {
	want := expandDomain(d.Get)
	lock := a.lockName(want.FQDN)
	if service := cmp.Or(want.Service, expandDomain(arguments.Prior(d)).Service); service != "" {
		lock = a.lock(service)
	}
	return lifecycle.Object[fastly.Domain]{
		Runner: a.runner, Type: domainType, ID: namedDomain{id, want.FQDN}, Lock: lock, Save: saveDomain,
		Find: func(ctx context.Context) (fastly.Domain, error) { return a.client.Domain(ctx, id) },
	}
}

func createDomain(ctx context.Context, d *schema.ResourceData, a account) diag.Diagnostics {
	want, object := expandDomain(d.Get), a.domain(d, "")
	n := &newcomer[fastly.DomainID, fastly.Domain]{
		label: object.ID.String(),
		search: func(ctx context.Context) (ids []fastly.DomainID, err error) {
			named, err := a.client.DomainsNamed(ctx, want.FQDN)
			for _, domain := range named {
				ids = append(ids, domain.ID)
			}
			return ids, err
		},
		get:    a.client.Domain,
		create: func(ctx context.Context) (fastly.DomainID, error) { return a.client.CreateDomain(ctx, want) },
	}
	object.ID, object.Find = n, n.find
	return object.Create(ctx, d, lifecycle.Creation{Send: n.send})
}

func readDomain(ctx context.Context, d *schema.ResourceData, a account, id fastly.DomainID) diag.Diagnostics {
	return a.domain(d, id).Read(ctx, d)
}

func updateDomain(ctx context.Context, d *schema.ResourceData, a account, id fastly.DomainID) diag.Diagnostics {
	want := expandDomain(d.Get)
	want.ID = id
	return a.domain(d, id).Update(ctx, d, lifecycle.Step[fastly.Domain]{
		Done: func(found fastly.Domain) bool {
			return found.Service == want.Service && sameTrimmed(found.Description, want.Description)
		},
		Send: func(ctx context.Context, _ fastly.Domain) (api.Operation, error) {
			return nil, a.client.UpdateDomain(ctx, want)
		},
	})
}

func deleteDomain(ctx context.Context, d *schema.ResourceData, a account, id fastly.DomainID) diag.Diagnostics {
	return a.domain(d, id).Delete(ctx, d, lifecycle.Deletion[fastly.Domain]{
		Send: func(ctx context.Context, _ fastly.Domain) (api.Operation, error) {
			return nil, a.client.DeleteDomain(ctx, id)
		},
	})
}

func expandDomain(values arguments.Values) fastly.Domain {
	return fastly.Domain{
		FQDN:        fastly.CanonicalHost(values.String("fqdn")),
		Service:     fastly.ServiceID(strings.TrimSpace(values.String("service_id"))),
		Description: values.String("description"),
	}
}

func saveDomain(d *schema.ResourceData, domain fastly.Domain) error {
	return errors.Join(
		d.Set("domain_id", domain.ID.ID()),
		d.Set("fqdn", fastly.CanonicalHost(domain.FQDN)),
		d.Set("service_id", domain.Service.ID()),
		d.Set("description", domain.Description),
	)
}

package fastly

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/api/fastly"
	"github.com/unnest/terraform-provider-unnest/internal/arguments"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
)

func serviceDataSource(connect connector) *schema.Resource {
	key := func(description string, check func(string) error) *schema.Schema {
		return &schema.Schema{
			Type: schema.TypeString, Optional: true, Computed: true, ExactlyOneOf: []string{"id", "name"},
			ValidateDiagFunc: arguments.Check(check), Description: description,
		}
	}
	words := func(description string) *schema.Schema { return arguments.Computed(schema.TypeString, description) }
	return lifecycle.DataSource(
		"Reads a Fastly service and lists its children, whoever manages them. Backends and classic domains are those of the provider's draft "+
			"if one is waiting, else of the active version, else of the highest locked one.",
		map[string]*schema.Schema{
			"id":       key("The service's ID. Give this or `name`.", func(id string) error { _, err := fastly.ParseServiceID(id); return err }),
			"name":     key("The service's name, which no other service may have.", fastly.CheckName),
			"comment":  words("The note about the service."),
			"type":     words("`vcl` or `compute`."),
			attrActive: activeVersion(),
			attrDraft:  draftVersion(),
			"backends": arguments.ComputedList("Its backends, sorted by name.", map[string]*schema.Schema{
				"id": words("The import ID of an `unnest_fastly_backend`."), "name": words("The backend's name."),
				"address": words("The backend's host name or IP address."), "port": arguments.Computed(schema.TypeInt, "The backend's port."),
			}),
			"service_domains": arguments.ComputedList("Its classic domains, sorted by name.", map[string]*schema.Schema{
				"id": words("The import ID of an `unnest_fastly_service_domain`."), "name": words("The domain's name."), "comment": words("The note about it."),
			}),
			"domains": arguments.ComputedList("The versionless domains that are linked to it, sorted by name.", map[string]*schema.Schema{
				"id": words("The import ID of an `unnest_fastly_domain`."), "fqdn": words("The domain's name."), "description": words("The note about it."),
			}),
		}, connect, lookUpService)
}

type serviceName string

func (name serviceName) String() string { return fmt.Sprintf("service %q", string(name)) }

func lookUpService(ctx context.Context, d *schema.ResourceData, a account) diag.Diagnostics {
	id := fastly.ServiceID(strings.TrimSpace(d.Get("id").(string)))
	if name := d.Get("name").(string); id == "" {
		named, err := a.client.ServicesNamed(ctx, name)
		if err == nil && len(named) == 0 {
			err = errors.New("no service that the token can see has this name, in this letter case")
		} else if len(named) > 1 {
			err = fmt.Errorf("%d services have this name, so give the id of one: %s", len(named), named)
		}
		if err != nil {
			return lifecycle.Failure("find", serviceName(name), err, "")
		}
		id = named[0]
	}
	st, err := a.survey(ctx, id)
	if err == nil {
		err = a.saveChildren(ctx, d, st)
	}
	if err != nil {
		return lifecycle.Failure("read", id, err, "")
	}
	d.SetId(id.ID())
	return diag.FromErr(errors.Join(
		d.Set("name", st.Name), d.Set("comment", st.Comment), d.Set("type", cmp.Or(typeFromAPI[st.Type], st.Type)),
		d.Set(attrActive, st.active), d.Set(attrDraft, st.draft),
	))
}

func (a account) saveChildren(ctx context.Context, d *schema.ResourceData, st standing) error {
	origins, err := backends.shownIn(ctx, a, st)
	if err != nil {
		return err
	}
	classic, err := serviceDomains.shownIn(ctx, a, st)
	if unlessUnsupported(err) != nil {
		return err
	}
	linked, err := a.client.DomainsOf(ctx, st.ID)
	if err != nil {
		return err
	}
	return errors.Join(
		d.Set("backends", sortedBlocks(origins, "name", func(b fastly.Backend) map[string]any {
			return map[string]any{"id": backends.Kind.Child(st.ID, b.Name).ID(), "name": b.Name, "address": b.Address, "port": b.Port}
		})),
		d.Set("service_domains", sortedBlocks(classic, "name", func(domain fastly.ServiceDomain) map[string]any {
			id := serviceDomains.Kind.Child(st.ID, domain.Name)
			return map[string]any{"id": id.ID(), "name": id.Name, "comment": domain.Comment}
		})),
		d.Set("domains", sortedBlocks(linked, "fqdn", func(domain fastly.Domain) map[string]any {
			return map[string]any{"id": domain.ID.ID(), "fqdn": fastly.CanonicalHost(domain.FQDN), "description": domain.Description}
		})),
	)
}

func sortedBlocks[T any](items []T, by string, flatten func(T) map[string]any) []map[string]any {
	blocks := make([]map[string]any, len(items))
	for i, item := range items {
		blocks[i] = flatten(item)
	}
	slices.SortFunc(blocks, func(a, b map[string]any) int { return strings.Compare(a[by].(string), b[by].(string)) })
	return blocks
}

package fastly

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/api"
	"github.com/unnest/terraform-provider-unnest/internal/api/fastly"
	"github.com/unnest/terraform-provider-unnest/internal/arguments"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
	"github.com/unnest/terraform-provider-unnest/internal/locks"
)

var (
	serviceTypes = arguments.Choices{"vcl", "compute"}
	typeToAPI    = map[string]string{"vcl": fastly.TypeVCL, "compute": fastly.TypeCompute}
	typeFromAPI  = map[string]string{fastly.TypeVCL: "vcl", fastly.TypeCompute: "compute"}
)

func serviceResource(connect connector) *schema.Resource {
	return lifecycle.Resource[account, fastly.ServiceID]{
		Description: "A Fastly service, VCL or Compute. Its backends, its domains and its activation are resources of their own.",
		Schema: map[string]*schema.Schema{
			"name": {Type: schema.TypeString, Required: true, ValidateDiagFunc: arguments.Check(fastly.CheckName), Description: "The service's name."},
			"comment": {
				Type: schema.TypeString, Optional: true, Default: "Managed by Terraform", DiffSuppressFunc: sameComment,
				Description: "A note about the service. Defaults to `Managed by Terraform`, except on an existing service that has none.",
			},
			"type": arguments.Choice(&schema.Schema{
				Optional: true, ForceNew: true, Default: "vcl", Description: "`vcl` or `compute`. Changing it replaces the service. Defaults to `vcl`.",
			}, serviceTypes...),
			"force_destroy": lifecycle.ForceDestroy("backends and classic domains, and unlink versionless domains,"),
		},
		Timeouts: timeouts,
		Identity: serviceIdentity("id"),
		Connect:  connect,
		Create:   createService,
		Read:     readService,
		Update:   updateService,
		Delete:   deleteService,
	}.Build()
}

// sameComment keeps the default off an imported service, since generated configuration writes "" as null.
func sameComment(key, prior, planned string, d *schema.ResourceData) bool {
	config := d.GetRawConfig()
	unset := !config.IsNull() && config.GetAttr(key).IsNull()
	return d.Id() != "" && (sameTrimmed(prior, planned) || prior == "" && unset)
}

func serviceIdentity(attribute string) lifecycle.Identity[fastly.ServiceID] {
	return opaqueIdentity(attribute, "The ID of the service.", fastly.ParseServiceID)
}

func opaqueIdentity[I lifecycle.ID](attribute, description string, parse func(string) (I, error)) lifecycle.Identity[I] {
	return lifecycle.Identity[I]{
		Parse:      parse,
		Attributes: []lifecycle.IdentityAttribute{{Name: attribute, Description: description}},
		Split:      func(id I) []string { return []string{id.ID()} },
		Join:       func(v []string) string { return v[0] },
	}
}

func (a account) service(id fastly.ServiceID) lifecycle.Object[fastly.Service] {
	return lifecycle.Object[fastly.Service]{
		Runner: a.runner, Type: serviceType, ID: id, Lock: a.lock(id), Save: saveService,
		Find: func(ctx context.Context) (fastly.Service, error) { return a.client.Service(ctx, id) },
	}
}

func createService(ctx context.Context, d *schema.ResourceData, a account) diag.Diagnostics {
	planned := arguments.Planned(d)
	want := fastly.Service{Name: planned.String("name"), Comment: planned.String("comment"), Type: typeToAPI[serviceTypes.Canonical(planned.String("type"))]}
	n := &newcomer[fastly.ServiceID, fastly.Service]{
		label:  fmt.Sprintf("service %q", want.Name),
		search: func(ctx context.Context) ([]fastly.ServiceID, error) { return a.client.ServicesNamed(ctx, want.Name) },
		get:    a.client.Service,
		create: func(ctx context.Context) (fastly.ServiceID, error) { return a.client.CreateService(ctx, want) },
	}
	diags := lifecycle.Object[fastly.Service]{
		Runner: a.runner, Type: serviceType, ID: n, Lock: a.lockName(want.Name), Find: n.find, Save: saveService,
	}.Create(ctx, d, lifecycle.Creation{Send: n.send})
	if d.Id() == "" || !n.unanswered {
		return diags
	}
	turn := lifecycle.Write{Request: locks.Request{Key: a.lockName(want.Name), Purpose: "look for copies of " + n.label}, Timeout: d.Timeout(schema.TimeoutCreate)}
	if err := a.runner.Do(ctx, turn, func(ctx context.Context) error { return a.removeTwins(ctx, want.Name, n.id) }); err != nil {
		diags = append(diags, lifecycle.AsWarnings(lifecycle.Failure("look for copies of", n, err,
			"A request to create it got no answer, so Fastly may have an empty service of the same name. Keep only "+n.id.String()+"."))...)
	}
	return diags
}

// removeTwins deletes what a create that was sent twice has made besides the service that we keep.
// None had the name before the first attempt, and one that has gained a version is left alone.
func (a account) removeTwins(ctx context.Context, name string, keep fastly.ServiceID) error {
	named, err := a.client.ServicesNamed(ctx, name)
	for _, id := range named {
		if id == keep {
			continue
		}
		twin, err := a.client.Service(ctx, id)
		if err == nil && len(twin.Versions) == 1 && !twin.Versions[0].Locked {
			err = a.client.DeleteService(ctx, id)
		}
		if err != nil && !errors.Is(err, api.ErrNotFound) {
			return err
		}
	}
	return err
}

func readService(ctx context.Context, d *schema.ResourceData, a account, id fastly.ServiceID) diag.Diagnostics {
	return a.service(id).Read(ctx, d)
}

func updateService(ctx context.Context, d *schema.ResourceData, a account, id fastly.ServiceID) diag.Diagnostics {
	if !d.HasChanges("name", "comment") {
		return nil
	}
	name, comment := d.Get("name").(string), d.Get("comment").(string)
	return a.service(id).Update(ctx, d, lifecycle.Step[fastly.Service]{
		Done: func(found fastly.Service) bool { return found.Name == name && sameTrimmed(found.Comment, comment) },
		Send: func(ctx context.Context, _ fastly.Service) (api.Operation, error) {
			return nil, a.client.UpdateService(ctx, id, name, comment)
		},
	})
}

func deleteService(ctx context.Context, d *schema.ResourceData, a account, id fastly.ServiceID) diag.Diagnostics {
	var linked []fastly.Domain
	return a.service(id).Delete(ctx, d, lifecycle.Deletion[fastly.Service]{
		Check: func(ctx context.Context, _ fastly.Service) (err error) {
			if linked, err = a.client.DomainsOf(ctx, id); d.Get("force_destroy").(bool) && errors.Is(err, api.ErrForbidden) {
				return nil
			} else if err != nil {
				return err
			}
			return a.checkChildless(ctx, d, id, linked)
		},
		Send: func(ctx context.Context, found fastly.Service) (api.Operation, error) {
			// A versionless domain is the account's, and may have certificates, so it is only let go.
			for _, domain := range linked {
				domain.Service = ""
				if err := a.client.UpdateDomain(ctx, domain); err != nil && !errors.Is(err, api.ErrNotFound) {
					return nil, err
				}
			}
			if err := a.deactivate(ctx, found); err != nil {
				return nil, err
			}
			return nil, a.client.DeleteService(ctx, id)
		},
	})
}

// checkChildless looks at our draft, from which this destroy has already removed its own children.
func (a account) checkChildless(ctx context.Context, d *schema.ResourceData, id fastly.ServiceID, linked []fastly.Domain) error {
	st, err := a.surveyAfterWrites(ctx, id)
	if err != nil {
		return err
	}
	versioned, err := a.children(ctx, st)
	if err != nil {
		return err
	}
	var children []lifecycle.Child
	for _, child := range versioned.sorted() {
		children = append(children, lifecycle.Child{ID: child, Phase: api.Ready})
	}
	for _, domain := range linked {
		children = append(children, lifecycle.Child{ID: namedDomain{domain.ID, domain.FQDN}, Phase: api.Ready})
	}
	return lifecycle.CheckChildless(d, id, children)
}

func saveService(d *schema.ResourceData, service fastly.Service) error {
	err := errors.Join(d.Set("name", service.Name), d.Set("comment", service.Comment))
	// A type that we do not know must not plan a replacement.
	if known, ok := typeFromAPI[service.Type]; ok {
		return errors.Join(err, d.Set("type", known))
	}
	return err
}

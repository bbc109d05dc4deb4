package fastly

import (
	"context"
	"errors"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/api"
	"github.com/unnest/terraform-provider-unnest/internal/api/fastly"
	"github.com/unnest/terraform-provider-unnest/internal/arguments"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
)

const (
	attrActive = "active_version"
	attrDraft  = "draft_version"
)

// activationID is the ID of the service, which has one activation.
type activationID struct{ fastly.ServiceID }

func (id activationID) String() string { return "the activation of " + id.ServiceID.String() }

func activationResource(connect connector) *schema.Resource {
	return lifecycle.Resource[account, fastly.ServiceID]{
		Description: "Validates a Fastly service's draft and takes it live, once per apply, after every child in `triggers` has been written.",
		Schema:      activationSchema(),
		Timeouts:    timeouts,
		Identity:    serviceIdentity("service_id"),
		Connect:     connect,
		Plan: func(ctx context.Context, diff *schema.ResourceDiff, meta any) error {
			if !willActivate(diff) {
				return nil
			}
			if arguments.Planned(diff).Has("package") {
				previewPackage(ctx, diff)
				previewType(ctx, connect, meta, diff, checkTakesPackage)
			}
			return errors.Join(diff.SetNewComputed(attrActive), diff.SetNewComputed(attrDraft))
		},
		Create: createActivation,
		Read:   readActivation,
		Update: updateActivation,
		Delete: deleteActivation,
	}.Build()
}

func activationSchema() map[string]*schema.Schema {
	return map[string]*schema.Schema{
		"service_id": arguments.ParentID("The ID of the service. Changing it replaces the activation.", fastly.ParseServiceID),
		"triggers": {
			Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString},
			Description: "The `fingerprint` of every backend and classic domain that this configuration gives the service, under keys of your choice.",
		},
		"comment": {
			Type: schema.TypeString, Optional: true,
			Description: "A comment for the versions that are activated from now on. It follows the provider's own mark. Changing it alone activates nothing.",
		},
		"package": packageSchema(),
		"deactivate_on_destroy": arguments.Flag(false,
			"Whether destroying this resource takes the service off the network, as renaming it without a `moved` block then may too."),
		attrActive: activeVersion(),
		attrDraft:  draftVersion(),
	}
}

func activeVersion() *schema.Schema {
	return arguments.Computed(schema.TypeInt, "The number of the active version, or 0.")
}

func draftVersion() *schema.Schema {
	return arguments.Computed(schema.TypeInt, "The number of the provider's draft if one is waiting, or 0.")
}

// willActivate depends on state alone, since Terraform asks again at apply and needs the same answer.
func willActivate(diff *schema.ResourceDiff) bool {
	prior := arguments.Prior(diff)
	return prior.Int(attrActive) == 0 || prior.Int(attrDraft) != 0 ||
		slices.ContainsFunc([]string{"triggers", "package"}, func(key string) bool { return len(diff.GetChangedKeysPrefix(key)) > 0 })
}

func createActivation(ctx context.Context, d *schema.ResourceData, a account) diag.Diagnostics {
	id, err := fastly.ParseServiceID(d.Get("service_id").(string))
	if err != nil {
		return diag.FromErr(err)
	}
	diags := a.activate(ctx, d, schema.TimeoutCreate, id)
	if !diags.HasError() {
		d.SetId(id.ID())
	}
	return diags
}

func updateActivation(ctx context.Context, d *schema.ResourceData, a account, id fastly.ServiceID) diag.Diagnostics {
	if d.GetRawPlan().GetAttr(attrActive).IsKnown() {
		return nil // only arguments of the provider's own have changed
	}
	diags := a.activate(ctx, d, schema.TimeoutUpdate, id)
	d.Partial(diags.HasError())
	return diags
}

func readActivation(ctx context.Context, d *schema.ResourceData, a account, id fastly.ServiceID) diag.Diagnostics {
	var packageDrift string
	return lifecycle.Object[standing]{
		ID: activationID{id},
		Find: func(ctx context.Context) (standing, error) {
			st, err := a.survey(ctx, id)
			if err == nil && arguments.Prior(d).Has("package") {
				packageDrift, err = a.packageDrift(ctx, st, d.Get(attrActive).(int))
			}
			return st, err
		},
		Save: func(d *schema.ResourceData, st standing) error {
			return errors.Join(
				d.Set("service_id", id.ID()), d.Set(attrActive, st.active), d.Set(attrDraft, st.draft),
				saveOwed(d, st), savePackageDrift(d, packageDrift),
			)
		},
	}.Read(ctx, d)
}

// saveOwed adds the deletions of a dead draft to the triggers, so that the plan shows them going.
func saveOwed(d *schema.ResourceData, st standing) error {
	unlisted := st.owed.without(listedChildren(st.ID, d.GetRawState()))
	if len(unlisted) == 0 {
		return nil
	}
	triggers := d.Get("triggers").(map[string]any)
	for id := range unlisted {
		triggers[id.Kind.Noun+"/"+id.Name] = fingerprint(id, st.base)
	}
	return d.Set("triggers", triggers)
}

// listedChildren returns the children whose fingerprints an activation has among its triggers.
func listedChildren(service fastly.ServiceID, activation cty.Value) inventory {
	listed := inventory{}
	if activation.IsNull() || activation.GetAttr("triggers").IsNull() {
		return listed
	}
	for _, trigger := range activation.GetAttr("triggers").AsValueMap() {
		if trigger.IsNull() {
			continue
		}
		if id, ok := parseFingerprint(service, trigger.AsString()); ok {
			listed[id] = id.Name
		}
	}
	return listed
}

func deleteActivation(ctx context.Context, d *schema.ResourceData, a account, id fastly.ServiceID) diag.Diagnostics {
	if !d.Get("deactivate_on_destroy").(bool) {
		return nil
	}
	err := a.runner.Do(ctx, a.turn(d, schema.TimeoutDelete, activationID{id}, id), func(ctx context.Context) error {
		service, err := a.client.Service(ctx, id)
		if errors.Is(err, api.ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		return a.deactivate(ctx, service)
	})
	if err != nil {
		return lifecycle.Failure("deactivate", id, err, "The activation stays in state.")
	}
	return nil
}

func (a account) deactivate(ctx context.Context, service fastly.Service) error {
	st := standingOf(service)
	if st.active == 0 {
		return nil
	}
	err := a.client.Deactivate(ctx, st.at(st.active))
	if err == nil {
		letReadsCatchUp(ctx, a.isActive(ctx, st.at(0)))
	} else if errors.Is(err, api.ErrUncertain) && a.tookEffect(ctx, st.at(0)) {
		return nil
	}
	return err
}

// isActive asks whether this is the active version. Version 0 is when none is.
func (a account) isActive(ctx context.Context, version fastly.VersionID) func() (bool, error) {
	return func() (bool, error) {
		service, err := a.client.Service(ctx, version.Service)
		return standingOf(service).active == version.Number, err
	}
}

// tookEffect looks for the effect of an activation or a deactivation that got no answer.
func (a account) tookEffect(ctx context.Context, active fastly.VersionID) bool {
	shown, _ := shows(ctx, silencePatience, a.isActive(ctx, active)) // the write's own error says more
	return shown
}

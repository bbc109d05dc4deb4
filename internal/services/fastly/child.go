package fastly

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/api"
	"github.com/unnest/terraform-provider-unnest/internal/api/fastly"
	"github.com/unnest/terraform-provider-unnest/internal/arguments"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
)

// child is the model of an object that versions hold.
type child[T any] interface {
	// Key is the name, as Fastly spells it.
	Key() string
	ShownBy(found T) bool
}

// childType is all that is particular to one type of versioned child.
type childType[T child[T]] struct {
	Type, Description string
	Kind              *fastly.Kind
	// Schema has every argument but service_id, and name among them.
	Schema func() map[string]*schema.Schema
	// VCLOnly names the arguments that a Compute service lacks.
	VCLOnly []string

	Expand func(arguments.Values) T
	// Refine, if set, adds what only the configuration tells: what is unset, and what is write-only.
	Refine func(*schema.ResourceData, *T)
	Save   func(*schema.ResourceData, T) error

	List   func(c *fastly.Client, ctx context.Context, in fastly.VersionID) ([]T, error)
	Create func(c *fastly.Client, ctx context.Context, in fastly.VersionID, want T) (T, error)
	Update func(c *fastly.Client, ctx context.Context, in fastly.VersionID, want, prior, found T) (T, error)
	Delete func(c *fastly.Client, ctx context.Context, in fastly.VersionID, name string) error
}

// anyChildType is a childType without its model.
type anyChildType interface {
	resourceType() string
	resource(connector) *schema.Resource
	kind() *fastly.Kind
	names(context.Context, account, fastly.VersionID) ([]string, error)
	erase(ctx context.Context, a account, draft fastly.VersionID, id fastly.ChildID, name string) error
}

func (t childType[T]) resourceType() string { return t.Type }
func (t childType[T]) kind() *fastly.Kind   { return t.Kind }

func (t childType[T]) resource(connect connector) *schema.Resource {
	attributes := t.Schema()
	attributes["service_id"] = arguments.ParentID("The ID of the service. Changing it replaces the "+t.Kind.Noun+".", fastly.ParseServiceID)
	attributes[attrFingerprint] = arguments.Computed(schema.TypeString, "Changes with every write. Put it in the `triggers` of the service's activation.")
	return lifecycle.Resource[account, fastly.ChildID]{
		Description: t.Description,
		Schema:      attributes,
		Timeouts:    timeouts,
		Identity: lifecycle.Identity[fastly.ChildID]{
			Parse: t.Kind.ParseID,
			Attributes: []lifecycle.IdentityAttribute{
				{Name: "service_id", Description: "The ID of the service."},
				{Name: "name", Description: "The name of the " + t.Kind.Noun + "."},
			},
			Split: func(id fastly.ChildID) []string { return []string{id.Service.ID(), id.Name} },
			Join:  func(v []string) string { return v[0] + "/" + v[1] },
		},
		Connect: connect,
		Plan: func(ctx context.Context, diff *schema.ResourceDiff, meta any) error {
			if t.vclOnlyIn(diff) != "" && len(diff.GetChangedKeysPrefix("")) > 0 {
				previewType(ctx, connect, meta, diff, func(service fastly.Service) error { return t.checkType(service, diff) })
			}
			return planFingerprint(diff, attributes)
		},
		Create: t.create,
		Read:   t.read,
		Update: t.update,
		Delete: t.delete,
	}.Build()
}

// planFingerprint makes the fingerprint unknown whenever there will be a write.
func planFingerprint(diff *schema.ResourceDiff, attributes map[string]*schema.Schema) error {
	// Unlike HasChange, this leaves out differences that are only of spelling.
	if slices.ContainsFunc(diff.GetChangedKeysPrefix(""), func(key string) bool { return attributes[key] != nil && !attributes[key].WriteOnly }) {
		return diff.SetNewComputed(attrFingerprint)
	}
	return nil
}

func (t childType[T]) vclOnlyIn(change arguments.Change) (argument string) {
	for _, name := range t.VCLOnly {
		if values := arguments.Planned(change); values.Bool(name) || values.String(name) != "" {
			return name
		}
	}
	return ""
}

func (t childType[T]) checkType(service fastly.Service, change arguments.Change) error {
	if argument := t.vclOnlyIn(change); argument != "" && service.Type == fastly.TypeCompute {
		return &lifecycle.Problem{
			Summary:   fmt.Sprintf("Only a VCL service has %s", argument),
			Detail:    fmt.Sprintf("Service %s is a Compute service. Remove the argument.", service.ID.ID()),
			Attribute: argument,
		}
	}
	return nil
}

// previewType warns at plan of an argument that does not suit the type of the service.
func previewType(ctx context.Context, connect connector, meta any, diff *schema.ResourceDiff, check func(fastly.Service) error) {
	id, err := fastly.ParseServiceID(diff.Get("service_id").(string))
	if err != nil {
		return // the service is yet to be made
	}
	lifecycle.Preview(ctx, func(ctx context.Context) error {
		a, err := connect(ctx, meta)
		if err != nil {
			return err
		}
		service, err := a.client.Service(ctx, id)
		if err != nil {
			return err
		}
		return check(service)
	})
}

// listing is the children of one type, and the version that they were read from.
type listing[T any] struct {
	version  int
	children []T
}

func (t childType[T]) read(ctx context.Context, d *schema.ResourceData, a account, id fastly.ChildID) diag.Diagnostics {
	list := func(ctx context.Context) (listing[T], error) {
		st, err := a.survey(ctx, id.Service)
		if err != nil {
			return listing[T]{}, err
		}
		children, err := t.shownIn(ctx, a, st)
		return listing[T]{st.shown().Number, children}, err
	}
	var version int
	pick := func(from listing[T], err error) (T, error) {
		found, exists := t.pick(from.children, id)
		if version = from.version; err == nil && !exists {
			return found, api.ErrNotFound
		}
		return found, err
	}
	return lifecycle.Object[T]{
		ID:   id,
		Find: func(ctx context.Context) (T, error) { return pick(list(ctx)) },
		FindShared: func(ctx context.Context) (T, error) {
			return pick(lifecycle.Share(ctx, a.runner, lifecycle.Sharing{Parent: a.lock(id.Service), Kind: t.Type, Reader: id.Name}, list))
		},
		Save: func(d *schema.ResourceData, found T) error {
			if d.Get(attrFingerprint) == "" { // imported
				return t.saveWritten(d, id, found, version)
			}
			return t.save(d, id, found)
		},
	}.Read(ctx, d)
}

func (t childType[T]) save(d *schema.ResourceData, id fastly.ChildID, found T) error {
	return errors.Join(d.Set("service_id", id.Service.ID()), d.Set("name", id.Name), t.Save(d, found))
}

func (t childType[T]) saveWritten(d *schema.ResourceData, id fastly.ChildID, found T, version int) error {
	return errors.Join(t.save(d, id, found), d.Set(attrFingerprint, fingerprint(id, version)))
}

func (t childType[T]) listIn(ctx context.Context, a account, version fastly.VersionID) ([]T, error) {
	if version.Number == 0 {
		return nil, nil
	}
	return t.List(a.client, ctx, version)
}

// shownIn lists what our draft holds, or would hold if it were opened now.
func (t childType[T]) shownIn(ctx context.Context, a account, st standing) ([]T, error) {
	children, err := t.listIn(ctx, a, st.shown())
	return slices.DeleteFunc(children, func(c T) bool { return st.owed.has(t.Kind.Child(st.ID, c.Key())) }), err
}

func (t childType[T]) pick(children []T, id fastly.ChildID) (found T, exists bool) {
	if at := slices.IndexFunc(children, func(c T) bool { return t.Kind.Canonical(c.Key()) == id.Name }); at >= 0 {
		return children[at], true
	}
	return found, false
}

func (t childType[T]) findIn(ctx context.Context, a account, version fastly.VersionID, id fastly.ChildID) (found T, exists bool, err error) {
	children, err := t.listIn(ctx, a, version)
	found, exists = t.pick(children, id)
	return found, exists, err
}

func (t childType[T]) find(ctx context.Context, a account, st standing, id fastly.ChildID) (found T, exists bool, err error) {
	if st.owed.has(id) {
		return found, false, nil
	}
	return t.findIn(ctx, a, st.shown(), id)
}

func (t childType[T]) names(ctx context.Context, a account, version fastly.VersionID) (names []string, err error) {
	children, err := t.listIn(ctx, a, version)
	for _, c := range children {
		names = append(names, c.Key())
	}
	return names, unlessUnsupported(err)
}

// unlessUnsupported is for a list of all there is: an account without classic domains has none.
func unlessUnsupported(err error) error {
	if errors.Is(err, fastly.ErrNoClassicDomains) {
		return nil
	}
	return err
}

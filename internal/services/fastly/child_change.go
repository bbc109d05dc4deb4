package fastly

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/api"
	"github.com/unnest/terraform-provider-unnest/internal/api/fastly"
	"github.com/unnest/terraform-provider-unnest/internal/arguments"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
)

func (t childType[T]) wanted(d *schema.ResourceData) T {
	want := t.Expand(arguments.Planned(d))
	if t.Refine != nil {
		t.Refine(d, &want)
	}
	return want
}

func (t childType[T]) update(ctx context.Context, d *schema.ResourceData, a account, id fastly.ChildID) diag.Diagnostics {
	if d.GetRawPlan().GetAttr(attrFingerprint).IsKnown() {
		return nil // only the timeouts have changed
	}
	var draft fastly.VersionID
	var updated T
	err := a.edit(ctx, a.turn(d, schema.TimeoutUpdate, id, id.Service), id.Service, func(ctx context.Context, st standing) error {
		if err := t.checkType(st.Service, d); err != nil {
			return err
		}
		found, exists, err := t.find(ctx, a, st, id)
		if err == nil && !exists {
			err = errors.New("it has been deleted since the plan was made")
		}
		if err == nil {
			draft, err = a.openDraft(ctx, st)
		}
		if err == nil {
			updated, err = t.Update(a.client, ctx, draft, t.wanted(d), t.Expand(arguments.Prior(d)), found)
		}
		if err == nil {
			t.awaitShown(ctx, a, draft, id, updated)
		}
		return err
	})
	if err != nil {
		d.Partial(true)
		return lifecycle.Failure("update", id, err, "State and the active version are unchanged. The next plan will show what is left to do.")
	}
	return diag.FromErr(t.saveWritten(d, id, updated, draft.Number))
}

func (t childType[T]) awaitShown(ctx context.Context, a account, draft fastly.VersionID, id fastly.ChildID, written T) {
	letReadsCatchUp(ctx, func() (bool, error) {
		found, exists, err := t.findIn(ctx, a, draft, id)
		return exists && written.ShownBy(found), err
	})
}

func (t childType[T]) delete(ctx context.Context, d *schema.ResourceData, a account, id fastly.ChildID) diag.Diagnostics {
	err := a.runner.Do(ctx, a.turn(d, schema.TimeoutDelete, id, id.Service), func(ctx context.Context) error {
		st, err := a.surveyOwn(ctx, id.Service)
		if errors.Is(err, api.ErrNotFound) {
			return nil // it went with its service
		} else if err != nil {
			return err
		}
		return a.explain(ctx, id.Service, t.remove(ctx, a, st, id))
	})
	if err != nil {
		return lifecycle.Failure("delete", id, err, "It stays in state, and the active version is unchanged.")
	}
	return nil
}

func (t childType[T]) remove(ctx context.Context, a account, st standing, id fastly.ChildID) error {
	found, exists, err := t.find(ctx, a, st, id)
	name := id.Name
	switch {
	case err != nil:
		return err
	case exists:
		name = found.Key()
	case st.draft == 0:
		return nil
	}
	// A draft gets the delete even if it does not show the child, whose create may only just have landed.
	draft, err := a.openDraft(ctx, st)
	if err != nil {
		return err
	}
	delete(a.run(id.Service).created, id)
	return t.erase(ctx, a, draft, id, name)
}

// erase deletes a child from a draft. Only a read can confirm it, since a 404 may be about the version.
func (t childType[T]) erase(ctx context.Context, a account, draft fastly.VersionID, id fastly.ChildID, name string) error {
	refusal := t.Delete(a.client, ctx, draft, name)
	patience := lagPatience
	if errors.Is(refusal, api.ErrNotFound) {
		patience = 0
	} else if refusal != nil {
		return refusal
	}
	gone, err := shows(ctx, patience, func() (bool, error) {
		_, exists, err := t.findIn(ctx, a, draft, id)
		return !exists, err
	})
	if err == nil && !gone {
		return api.Classed(api.ErrUncertain, "%s still has %s after its delete", draft, id)
	}
	return err
}

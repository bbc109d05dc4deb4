package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/api"
)

// Deletion is what is particular to the delete of one object.
type Deletion[T any] struct {
	// Check, if set, runs under the lock. It returns Busy to wait, or a Problem to refuse.
	Check func(context.Context, T) error
	Send  func(context.Context, T) (api.Operation, error)
	// After, if set, runs once the object is gone and the lock is free, with the object as last
	// seen. It is where a service waits for the name's release.
	After func(context.Context, T) diag.Diagnostics
}

func gone[T any](_ T, exists bool) bool { return !exists }

// Delete ends when the object is gone, also if someone else began deleting it.
func (o Object[T]) Delete(ctx context.Context, d *schema.ResourceData, steps Deletion[T]) diag.Diagnostics {
	timeout := d.Timeout(schema.TimeoutDelete)
	creating := o.pending(o.Progress.prior(d).token)

	var last *T
	err := o.Runner.Do(ctx, o.write("delete", timeout), func(ctx context.Context) error {
		// The object may be invisible while its create runs, and would then be orphaned.
		if _, err := Await(ctx, creating); err != nil && !api.OperationFailed(err) {
			return err
		}
		creating = nil

		found, exists, err := o.look(ctx)
		if !exists {
			return err
		}
		last = &found
		return o.remove(ctx, found, steps)
	})
	if err != nil {
		return Failure("delete", o.ID, err, "It stays in state. The next destroy or apply will try again, or wait for a delete that is running.")
	}
	if last == nil || steps.After == nil {
		return nil
	}
	limit := min(timeout, NameReleaseLimit)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("%s passed", limit))
	defer cancel()
	return steps.After(ctx, *last)
}

func (o Object[T]) remove(ctx context.Context, found T, steps Deletion[T]) error {
	switch o.phase(found) {
	case api.Working:
		return o.busy(found)
	case api.Deleting:
		survived := false
		_, err := o.watch(ctx, func(found T, exists bool) bool {
			survived = exists
			return !exists || o.phase(found) != api.Deleting
		})
		if err == nil && survived {
			return api.Classed(api.ErrBusy, "someone else's delete of %s did not succeed", o.ID)
		}
		return err
	}

	var op api.Operation
	var err error
	if steps.Check != nil {
		err = steps.Check(ctx, found)
	}
	if err == nil {
		op, err = steps.Send(ctx, found)
	}
	if err == nil || errors.Is(err, api.ErrNotFound) {
		_, err = o.finish(ctx, op, gone)
	}
	return err
}

// Child is a child that stands in the way of its parent's delete.
type Child struct {
	ID     ID
	Status string
	Phase  api.Phase
}

// CheckChildless is a parent's Deletion.Check. Children in the same state are gone by now, so
// those that remain are someone else's, and only force_destroy may take them along.
func CheckChildless(d *schema.ResourceData, parent ID, children []Child) error {
	force := d.Get(attrForceDestroy).(bool)
	var list []string
	for _, child := range children {
		if child.Phase == api.Deleting || force && child.Phase == api.Working {
			return Busy(child.ID, child.Status)
		}
		list = append(list, fmt.Sprintf("  %s: %s", child.ID, child.ID.ID()))
	}
	if force || len(list) == 0 {
		return nil
	}
	return &Problem{
		Summary: capitalize(parent.String()) + " still has children that this destroy does not include",
		Detail: "Deleting it would delete these too:\n" + strings.Join(list, "\n") +
			"\n\nDelete them where they are managed, or set force_destroy = true and apply that before you destroy.",
	}
}

package lifecycle

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/api"
)

// Step is one request of an update.
type Step[T any] struct {
	// Done reports whether the object already shows the step's effect. It is asked before the
	// request, which makes a retry safe, and after it, as confirmation.
	Done func(T) bool
	Send func(context.Context, T) (api.Operation, error)
}

// Update waits for a create that an earlier run left running, then takes the steps in order, all
// under one hold of the lock.
func (o Object[T]) Update(ctx context.Context, d *schema.ResourceData, steps ...Step[T]) diag.Diagnostics {
	state := o.Progress.prior(d)
	recheck := o.Progress != nil && !d.GetRawPlan().GetAttr(o.Progress.Attribute).IsKnown()
	if len(steps) == 0 && !state.unfinished() && !recheck {
		return nil // only arguments of the provider's own have changed
	}

	var found T
	var createFailed bool
	err := o.Runner.Do(ctx, o.write("update", d.Timeout(schema.TimeoutUpdate)), func(ctx context.Context) (err error) {
		if state.unfinished() {
			if createFailed, err = o.resume(ctx, d, state.token); err != nil {
				return err
			}
			state = creationState{complete: true}
		}
		found, err = o.takeSteps(ctx, steps)
		return err
	})
	if createFailed {
		next := "The next apply will replace it, and nothing else."
		if state.complete {
			next = failedAdvice
		}
		saved := o.Progress.save(d, creationState{status: o.Progress.Failed, complete: state.complete})
		return append(Failure("create", o.ID, err, "State records the failure. "+next), diag.FromErr(saved)...)
	}
	if err != nil {
		// Without this the SDK would save the planned values, as if they had been applied.
		d.Partial(true)
		return Failure("update", o.ID, err, "State is unchanged and nothing is tainted. The next plan will show what is left to do.")
	}

	diags := diag.FromErr(o.saveComplete(d, found))
	if len(steps) == 0 && o.phase(found) == api.Failed {
		diags = append(diags, Failure("repair", o.ID, fmt.Errorf("its status is %s", o.Status(found)), failedAdvice)...)
	}
	return diags
}

func (o Object[T]) resume(ctx context.Context, d *schema.ResourceData, token string) (failed bool, err error) {
	_, err = o.awaitCreation(ctx, o.pending(token), d.Timeout(schema.TimeoutUpdate))
	if _, running := errors.AsType[*unfinishedError](err); err == nil || running {
		return false, err
	}
	// Dropping the class keeps the runner from waiting on an operation that is over.
	return true, errors.New(err.Error())
}

// Amend takes steps on an object that Create has just made. An error now would taint it, so a
// failure is a warning, and the next plan shows what is left.
func (o Object[T]) Amend(ctx context.Context, d *schema.ResourceData, steps ...Step[T]) diag.Diagnostics {
	var found T
	err := o.Runner.Do(ctx, o.write("update", d.Timeout(schema.TimeoutCreate)), func(ctx context.Context) (err error) {
		found, err = o.takeSteps(ctx, steps)
		return err
	})
	if err != nil {
		return AsWarnings(Failure("finish configuring", o.ID, err, "It is saved in state as it is. The next plan will show what is left to do."))
	}
	return diag.FromErr(o.saveComplete(d, found))
}

func (o Object[T]) takeSteps(ctx context.Context, steps []Step[T]) (T, error) {
	found, exists, err := o.look(ctx)
	switch {
	case err != nil:
		return found, err
	case !exists, o.phase(found) == api.Deleting:
		return found, errors.New("it has been deleted since the plan was made")
	case !o.phase(found).Settled():
		return found, o.busy(found)
	}
	for _, step := range steps {
		if step.Done(found) {
			continue
		}
		op, err := step.Send(ctx, found)
		if err != nil {
			return found, err
		}
		found, err = o.finish(ctx, op, func(found T, exists bool) bool { return exists && o.phase(found).Settled() && step.Done(found) })
		if err != nil {
			return found, err
		}
	}
	return found, nil
}

package lifecycle

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Reconcile is the create of something that its parent always has, such as an order: it takes the
// steps that are still needed. Nothing can be orphaned, so any failure is a plain error.
func (o Object[T]) Reconcile(ctx context.Context, d *schema.ResourceData, steps ...Step[T]) diag.Diagnostics {
	var found T
	err := o.Runner.Do(ctx, o.write("set", d.Timeout(schema.TimeoutCreate)), func(ctx context.Context) (err error) {
		found, err = o.takeSteps(ctx, steps)
		return err
	})
	if err != nil {
		return Failure("set", o.ID, err, "It is not in state. The next apply will do what is left.")
	}
	d.SetId(o.ID.ID())
	return diag.FromErr(o.saveComplete(d, found))
}

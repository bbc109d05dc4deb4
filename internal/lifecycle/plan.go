package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

// previewTimeout keeps advice that a plan can do without from holding it up.
const previewTimeout = 30 * time.Second

type (
	planNotesKey struct{}
	applyingKey  struct{}
)

// WhileApplying marks a plan that Terraform repeats just before the write. The write checks the same
// rules itself, so a Preview would only cost requests.
func WhileApplying(ctx context.Context) context.Context {
	return context.WithValue(ctx, applyingKey{}, true)
}

// WithPlanNotes lets CustomizeDiff, which can return only one bare error, give warnings and full
// diagnostics. The provider's gRPC wrapper adds them to the plan.
func WithPlanNotes(ctx context.Context) (context.Context, *diag.Diagnostics) {
	notes := &diag.Diagnostics{}
	return context.WithValue(ctx, planNotesKey{}, notes), notes
}

func note(ctx context.Context, diagnostic diag.Diagnostic) bool {
	notes, ok := ctx.Value(planNotesKey{}).(*diag.Diagnostics)
	if ok {
		*notes = append(*notes, diagnostic)
	}
	return ok
}

// Warn adds a warning to the plan that is being made.
func Warn(ctx context.Context, problem *Problem) { note(ctx, problem.diagnostic(diag.Warning)) }

// Preview checks a rule that spans resources. What it finds is only a warning, because it sees the
// service as it is now and the plan may be about to put that right. It cannot fail or shape a plan.
func Preview(ctx context.Context, check func(context.Context) error) {
	if ctx.Value(applyingKey{}) != nil {
		return
	}
	timed, cancel := context.WithTimeout(ctx, previewTimeout)
	defer cancel()
	err := check(timed)
	if problem, ok := errors.AsType[*Problem](err); ok {
		note(ctx, problem.diagnostic(diag.Warning, "Unless this plan changes that first, the apply will fail."))
	} else if err != nil {
		tflog.Debug(ctx, fmt.Sprintf("skipping a check at plan: %v", err))
	}
}

// reject passes a Problem to Terraform with its summary, detail and attribute apart.
func reject(ctx context.Context, err error) error {
	if problem, ok := errors.AsType[*Problem](err); ok && note(ctx, problem.diagnostic(diag.Error)) {
		return nil
	}
	return err
}

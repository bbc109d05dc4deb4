package azure

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/unnest/terraform-provider-unnest/internal/api"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
)

// AwaitName waits until check no longer finds the name of what was deleted taken, so that a
// replacement can have it. The object is gone either way, so a failure is only a warning.
func AwaitName(ctx context.Context, deleted lifecycle.ID, check func() error) diag.Diagnostics {
	err := lifecycle.Until(ctx, func() (bool, error) {
		if err := check(); !errors.Is(err, api.ErrNameTaken) {
			return true, err
		}
		return false, nil
	})
	if err != nil {
		return lifecycle.AsWarnings(lifecycle.Failure("confirm the release of the name of", deleted, err,
			"It is deleted and no longer in state. A create under the same name may fail for a few more minutes."))
	}
	return nil
}

package fastly

import (
	"context"
	"errors"
	"time"

	"github.com/unnest/terraform-provider-unnest/internal/api"
	"github.com/unnest/terraform-provider-unnest/internal/api/fastly"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
)

// newcomer is an object that is being created, and whose ID Fastly chooses. Until a reply names that
// ID, the object can be found only by its name.
type newcomer[I lifecycle.ID, T any] struct {
	label  string
	search func(context.Context) ([]I, error)
	get    func(context.Context, I) (T, error)
	create func(context.Context) (I, error)

	id I
	// ours is true once id is known to be that of the object that we made.
	ours bool
	// unanswered is true once a create may have taken effect without telling us.
	unanswered bool
}

func (n *newcomer[I, T]) ID() string     { return n.id.ID() }
func (n *newcomer[I, T]) String() string { return n.label }

func (n *newcomer[I, T]) find(ctx context.Context) (found T, err error) {
	if n.ours {
		return n.get(ctx, n.id)
	}
	var patience time.Duration
	if n.unanswered {
		patience = silencePatience
	}
	var id I
	exists, err := shows(ctx, patience, func() (bool, error) {
		candidates, err := n.search(ctx)
		for _, candidate := range candidates {
			// A list may still have what was deleted a moment ago.
			if found, err = n.get(ctx, candidate); !errors.Is(err, api.ErrNotFound) {
				id = candidate
				return true, err
			}
			err = nil
		}
		return false, err
	})
	if n.id, n.ours = id, exists && n.unanswered; err == nil && !exists {
		return found, api.ErrNotFound
	}
	return found, err
}

func (n *newcomer[I, T]) send(ctx context.Context) (api.Operation, error) {
	id, err := n.create(ctx)
	switch {
	case err == nil:
		n.id, n.ours = id, true
	case errors.Is(err, api.ErrUncertain):
		n.unanswered = true
	case errors.Is(err, fastly.ErrDuplicate) && n.unanswered:
		return nil, api.Classed(api.ErrUncertain, "%v", err) // the earlier attempt, which lists do not show yet
	}
	return nil, err
}

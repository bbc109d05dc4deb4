package lifecycle

import (
	"context"
	"sync"
	"time"

	"github.com/unnest/terraform-provider-unnest/internal/locks"
)

const sharedReplyLife = time.Minute

// replies holds the reads that siblings share, by parent and then by kind of request.
type replies struct {
	mu       sync.Mutex
	byParent map[locks.Key]map[string]*reply
}

type reply struct {
	served map[string]bool
	done   chan struct{}
	value  any
	err    error
	// abandoned means that the fetcher's own context ended, which says nothing to its siblings.
	abandoned bool
}

// Sharing names a read that siblings can share.
type Sharing struct {
	Parent locks.Key
	// Kind tells apart the requests of one parent, and must always go with the same type of reply.
	Kind string
	// Reader is served by each reply once, so that its second read sees something newer.
	Reader string
}

// Share lets the children of a parent refresh with one request. A reply lasts a minute at most, and
// is dropped by any write to the parent. Callers must not modify it, nor base a write on it.
func Share[T any](ctx context.Context, r *Runner, sharing Sharing, fetch func(context.Context) (T, error)) (value T, err error) {
	shared, first := r.replies.join(sharing)
	if first {
		value, err = fetch(ctx)
		shared.value, shared.err, shared.abandoned = value, err, ctx.Err() != nil
		if err != nil {
			r.replies.expire(sharing, shared)
		}
		close(shared.done)
		return value, err
	}
	select {
	case <-ctx.Done():
		return value, context.Cause(ctx)
	case <-shared.done:
	}
	if shared.abandoned {
		return fetch(ctx)
	}
	return shared.value.(T), shared.err
}

func (rs *replies) join(sharing Sharing) (shared *reply, first bool) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if shared = rs.byParent[sharing.Parent][sharing.Kind]; shared != nil && !shared.served[sharing.Reader] {
		shared.served[sharing.Reader] = true
		return shared, false
	}
	if rs.byParent == nil {
		rs.byParent = map[locks.Key]map[string]*reply{}
	}
	if rs.byParent[sharing.Parent] == nil {
		rs.byParent[sharing.Parent] = map[string]*reply{}
	}
	shared = &reply{served: map[string]bool{sharing.Reader: true}, done: make(chan struct{})}
	rs.byParent[sharing.Parent][sharing.Kind] = shared
	time.AfterFunc(sharedReplyLife, func() { rs.expire(sharing, shared) })
	return shared, true
}

func (rs *replies) expire(sharing Sharing, shared *reply) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	kinds := rs.byParent[sharing.Parent]
	if kinds[sharing.Kind] == shared {
		delete(kinds, sharing.Kind)
	}
	if len(kinds) == 0 {
		delete(rs.byParent, sharing.Parent)
	}
}

func (rs *replies) drop(parent locks.Key) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	delete(rs.byParent, parent)
}

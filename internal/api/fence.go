package api

import (
	"context"
	"slices"
)

// Fence says whether a write may still be sent. It is asked at the last moment, after signing in,
// which can take long enough for what the write was built on to go stale.
type Fence func(context.Context) error

type (
	fencesKey  struct{}
	sendingKey struct{}
)

// WithFence adds a fence to every write under ctx. Reads are not held back.
func WithFence(ctx context.Context, fence Fence) context.Context {
	fences, _ := ctx.Value(fencesKey{}).([]Fence)
	return context.WithValue(ctx, fencesKey{}, append(slices.Clone(fences), fence))
}

// sending is one write on its way through whatever client sends it.
type sending struct {
	// ctx is the caller's, so that a fence's own requests are not taken for the write.
	ctx context.Context
	// stopped is the fence's error, which the layers above the transport would take for a lost reply.
	stopped error
}

func passFences(ctx context.Context) error {
	write, ok := ctx.Value(sendingKey{}).(*sending)
	if !ok {
		return nil
	}
	fences, _ := ctx.Value(fencesKey{}).([]Fence)
	for _, fence := range fences {
		if write.stopped == nil {
			write.stopped = fence(write.ctx)
		}
	}
	return write.stopped
}

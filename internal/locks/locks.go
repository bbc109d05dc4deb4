// Package locks lets one writer at a time work on a parent. A lock has several reaches, taken from
// the nearest outwards: a queue in the process, then a file on the machine.
//
// Other tools take none of these locks, so holding one saves collisions but proves nothing about
// the parent: the holder must still look before it writes.
package locks

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// Key names the lock of one parent.
type Key struct{ endpoint, parent string }

// NewKey ignores letter case, as the services do.
func NewKey(endpoint, parentID string) Key {
	return Key{strings.ToLower(endpoint), strings.ToLower(parentID)}
}

func (k Key) String() string { return k.parent }

// digest is the key as a name that is valid anywhere. Releases that run side by side must agree on it.
func (k Key) digest() string {
	sum := sha256.Sum256([]byte(k.endpoint + "\n" + k.parent))
	return hex.EncodeToString(sum[:16])
}

// Request asks for a lock.
type Request struct {
	Key Key
	// Purpose tells waiters what the holder is doing, such as `create replica "weu"`.
	Purpose string
	// Delete goes ahead of other waiters in the process, since it may free what they need.
	Delete bool
}

// holder describes this request to other processes.
func (r Request) holder() string {
	host, _ := os.Hostname() // an unnamed host is still a holder
	return fmt.Sprintf("%s (process %d on %s)", r.Purpose, os.Getpid(), host)
}

// Reach extends a lock beyond the process.
type Reach interface {
	// Acquire waits until the lock is held or ctx ends.
	Acquire(ctx context.Context, request Request) (release func(), err error)
}

// WaitError means that the context ended while someone else held the lock.
type WaitError struct {
	Holder string
	Cause  error
}

func (e *WaitError) Error() string {
	return fmt.Sprintf("%v while waiting for the lock, held to %s", e.Cause, e.Holder)
}

func (e *WaitError) Unwrap() error { return e.Cause }

// Locker hands out locks. The zero Locker reaches no further than the process.
type Locker struct {
	queues  queues
	reaches []Reach
}

// New returns a Locker that also takes each of the reaches, in order.
func New(reaches ...Reach) *Locker { return &Locker{reaches: reaches} }

// Hold is a lock that is held.
type Hold struct {
	queue    *queue
	releases []func()
}

// Acquire waits its turn, first come first served, until ctx ends.
func (l *Locker) Acquire(ctx context.Context, request Request) (*Hold, error) {
	joined, err := l.queues.acquire(ctx, request)
	if err != nil {
		return nil, err
	}
	hold := &Hold{queue: joined, releases: []func(){func() { l.queues.release(request.Key) }}}
	for _, reach := range l.reaches {
		release, err := reach.Acquire(ctx, request)
		if err != nil {
			hold.Release()
			return nil, err
		}
		hold.releases = append(hold.releases, release)
	}
	return hold, nil
}

// Release gives the lock to the next waiter. Further calls do nothing.
func (h *Hold) Release() {
	for _, release := range slices.Backward(h.releases) {
		release()
	}
	h.releases = nil
}

// DeleteWaiting reports whether a delete in this process waits for the lock, or begins to within
// the given time.
func (h *Hold) DeleteWaiting(ctx context.Context, within time.Duration) bool {
	ctx, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	return h.queue.awaitDelete(ctx)
}

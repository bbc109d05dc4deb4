package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/api"
	"github.com/unnest/terraform-provider-unnest/internal/locks"
)

// ID identifies a remote object: ID is for state and import, String for people.
type ID interface {
	ID() string
	fmt.Stringer
}

// Object is what the lifecycle must know of one remote object, which the service models as T.
type Object[T any] struct {
	Runner *Runner
	// Type is the Terraform resource type.
	Type string
	ID   ID
	// Lock is the parent's. A parent is its own.
	Lock locks.Key

	// Find reads the object afresh, or returns api.ErrNotFound.
	Find func(context.Context) (T, error)
	// FindShared, if set, serves refresh from a reply that siblings share.
	FindShared func(context.Context) (T, error)
	// Save copies the object into state.
	Save func(*schema.ResourceData, T) error

	// These three are for an object with a slow create, and are nil otherwise.
	Progress *Progress
	Status   func(T) string
	// Resume returns the operation that a token describes, or nil if it describes none.
	Resume func(token string) api.Operation
}

func (o Object[T]) write(verb string, timeout time.Duration) Write {
	return Write{locks.Request{Key: o.Lock, Purpose: verb + " " + o.ID.String(), Delete: verb == "delete"}, timeout}
}

func (o Object[T]) phase(found T) api.Phase {
	if o.Progress == nil {
		return api.Ready
	}
	return o.Progress.Phase(o.Status(found))
}

// look is Find, with absence as an answer and not an error.
func (o Object[T]) look(ctx context.Context) (found T, exists bool, err error) {
	found, err = o.Find(ctx)
	if errors.Is(err, api.ErrNotFound) {
		return found, false, nil
	}
	return found, err == nil, err
}

func (o Object[T]) busy(found T) error { return Busy(o.ID, o.Status(found)) }

// Busy is the error with which a step waits for work that is running on id.
func Busy(id fmt.Stringer, status string) error {
	return api.Classed(api.ErrBusy, "%s is %s", id, status)
}

// saveComplete records an object whose creation is over.
func (o Object[T]) saveComplete(d *schema.ResourceData, found T) error {
	if o.Progress == nil {
		return o.Save(d, found)
	}
	return errors.Join(o.Save(d, found), o.Progress.save(d, creationState{status: o.Status(found), complete: true}))
}

package fastly

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/unnest/terraform-provider-unnest/internal/api"
	"github.com/unnest/terraform-provider-unnest/internal/api/fastly"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
)

// run is what this process has done to one service. Only the holder of the service's lock touches it.
type run struct {
	// draft is the version that it has written to and not yet activated.
	draft int
	// unmarked is a version that it has made and not yet marked, so that a retry need not make another.
	unmarked mark
	madeAt   time.Time
	// created holds the children that it has created.
	created inventory
}

func (a account) run(service fastly.ServiceID) *run {
	found, _ := a.runs.LoadOrStore(a.lock(service), &run{created: inventory{}})
	return found.(*run)
}

// surveyAfterWrites waits for reads to show the draft that this run has marked.
func (a account) surveyAfterWrites(ctx context.Context, id fastly.ServiceID) (st standing, err error) {
	written := a.run(id).draft
	_, err = shows(ctx, lagPatience, func() (_ bool, err error) {
		st, err = a.survey(ctx, id)
		m, _ := parseMark(st.version(written).Comment)
		return m.number == written || st.version(written).Locked, err
	})
	return st, err
}

// surveyOwn fails if the draft that this run has written to is no longer ours.
func (a account) surveyOwn(ctx context.Context, id fastly.ServiceID) (standing, error) {
	st, err := a.surveyAfterWrites(ctx, id)
	if written := a.run(id).draft; err == nil && written != 0 && written != st.draft {
		return st, draftLost(st, written)
	}
	return st, err
}

// edit runs change under the service's lock, after a fresh look, and again whenever waiting may help.
func (a account) edit(ctx context.Context, turn lifecycle.Write, id fastly.ServiceID, change func(context.Context, standing) error) error {
	return a.runner.Do(ctx, turn, func(ctx context.Context) error {
		st, err := a.surveyOwn(ctx, id)
		if err != nil {
			return err
		}
		return a.explain(ctx, id, change(ctx, st))
	})
}

// explain looks behind the two refusals that are about a draft and not about the request.
func (a account) explain(ctx context.Context, id fastly.ServiceID, err error) error {
	switch {
	case errors.Is(err, fastly.ErrLocked):
		if _, lost := a.surveyOwn(ctx, id); lost != nil {
			return lost
		}
	case errors.Is(err, api.ErrNotFound) && time.Since(a.run(id).madeAt) < lagPatience:
		return api.Classed(api.ErrBusy, "the new version of %s takes no writes yet: %v", id, err)
	}
	return err
}

// openDraft returns our draft, and first makes it if there is none. The mark comes last: a version
// that is left half made belongs to nobody, and is never looked at again.
func (a account) openDraft(ctx context.Context, st standing) (fastly.VersionID, error) {
	r := a.run(st.ID)
	if st.draft != 0 {
		r.draft, r.unmarked = st.draft, mark{}
		return st.at(st.draft), nil
	}
	if r.unmarked.number == 0 || r.unmarked.base != st.base || st.version(r.unmarked.number).Locked {
		// If this gets no reply, the copy cannot be told from someone else's, so the retry makes another.
		number, err := a.client.NewVersion(ctx, st.at(st.base))
		if err != nil {
			return fastly.VersionID{}, err
		}
		r.unmarked, r.madeAt = mark{number: number, base: st.base}, time.Now()
		if st.version(number-1).Number == 0 {
			// Our look was out of date, and one of the versions that it missed may be our draft.
			return fastly.VersionID{}, api.Classed(api.ErrBusy, "%s has gained versions", st.ID)
		}
	}
	draft := st.at(r.unmarked.number)
	if err := a.repeatDeletions(ctx, draft, st.owed); err != nil {
		return draft, err
	}
	if err := a.client.SetComment(ctx, draft, r.unmarked.comment("")); err != nil {
		return draft, err
	}
	r.draft, r.unmarked = draft.Number, mark{}
	_, err := a.surveyOwn(ctx, st.ID)
	return draft, err
}

func (a account) repeatDeletions(ctx context.Context, draft fastly.VersionID, owed inventory) error {
	for _, t := range childTypes {
		for _, id := range owed.sorted() {
			if id.Kind != t.kind() {
				continue
			}
			if err := t.erase(ctx, a, draft, id, owed[id]); err != nil {
				return err
			}
		}
	}
	return nil
}

func draftLost(st standing, number int) *lifecycle.Problem {
	cause := "Someone changed its comment, or locked a later version."
	switch m, _ := parseMark(st.version(number).Comment); {
	case st.active == number:
		cause = "Someone activated it."
	case st.version(number).Locked:
		cause = "Someone locked it."
	case st.active != 0 && m.number == number && m.base != st.active:
		cause = fmt.Sprintf("Someone activated version %d in the meantime, and activating the draft would undo their work.", st.active)
	}
	return &lifecycle.Problem{
		Summary: fmt.Sprintf("Version %d of %s is no longer this configuration's draft", number, st.ID),
		Detail:  cause + " Apply again: the new plan will start from the service as it is now, and make this run's changes anew.",
	}
}

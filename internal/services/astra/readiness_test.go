package astra

import (
	"errors"
	"testing"

	"github.com/unnest/terraform-provider-unnest/internal/api"
	"github.com/unnest/terraform-provider-unnest/internal/api/astra"
)

func TestOnlyTheKnownConflictIsWaitedOutWithoutLimit(t *testing.T) {
	for code, want := range map[string]int{"2000049": 100, "2000999": unfamiliarConflictLimit - 1} {
		var refusals conflicts
		waits := 0
		for waits < 100 && errors.Is(refusals.judge(astra.Database{Status: "ACTIVE"}, &api.Error{Status: 409, Code: code, Class: api.ErrBusy}), api.ErrBusy) {
			waits++
		}
		if waits != want {
			t.Errorf("a 409 with the ID %s was waited out %d times, want %d", code, waits, want)
		}
	}
}

package fastly_test

import (
	"reflect"
	"testing"

	"github.com/unnest/terraform-provider-unnest/internal/acceptance"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/engine"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/fastly"
)

func TestConsoleChangesAreShownAndRepaired(t *testing.T) {
	w := newWorld(t).launch(site(backend("a")))
	w.tf.Configure(site(backend("a", "port = 81"), backend("b"))).Apply()

	w.must(w.Fastly.Activate(w.id(), 2))
	w.ClearRequests()
	w.tf.Apply().Plans(acceptance.Actions{backendAddress("a"): "update", backendAddress("b"): "create", activationAddress: "update"})
	w.ExpectRequests("PUT", "*/version/2/clone", 1)
	w.expectActivations(2, 3, 2, 4)
	w.expectLive("a:81", "b:80")

	edited := w.consoleDraft(w.consoleRelease(), "a", fastly.Fields{"port": "99"})
	w.must(w.Fastly.Activate(w.id(), edited))
	w.tf.Apply().Plans(acceptance.Actions{backendAddress("a"): "update", activationAddress: "update"})
	w.expectLive("a:81", "b:80", "theirs:80")

	w.must(w.Fastly.Deactivate(w.id()))
	w.tf.Converge().Plans(acceptance.Actions{activationAddress: "update"})
	w.expectActivations(2, 3, 2, 4, 5, 6, 7, 7)
}

func TestSomeoneElsesDraftIsNeverTouched(t *testing.T) {
	w := newWorld(t).launch(site(backend("a")))
	w.consoleDraft(2, "a", fastly.Fields{"port": "93"})
	w.tf.ExpectEmptyPlan()

	lift := w.refuse("PUT", "*/activate")
	w.tf.Configure(site(backend("a", "port = 81"))).TryApply().Fails("Not this one")
	lift()
	w.consoleDraft(4, "a", fastly.Fields{"port": "95"})
	before := w.FastlyService().Versions

	w.tf.Converge().Plans(acceptance.Actions{activationAddress: "update"})
	w.expectActivations(2, 4)
	w.expectLive("a:81")
	for _, theirs := range []string{"1", "3", "5"} {
		w.ExpectRequests("", "*/version/"+theirs, 0)
		w.ExpectRequests("", "*/version/"+theirs+"/*", 0)
	}
	if after := w.FastlyService().Versions; before[4].Comment != before[3].Comment || !reflect.DeepEqual(before[4], after[4]) {
		t.Fatalf("their clone of our draft was %v and is %v", before[4], after[4])
	}
}

func TestAnActivationByOthersStopsTheRun(t *testing.T) {
	for _, at := range [][2]string{{"PUT", "*/clone"}, {"DELETE", "*/backend/removed"}, {"GET", "*/validate"}} {
		t.Run("at "+at[1][2:], func(t *testing.T) {
			w := newWorld(t).launch(site(backend("a"), backend("removed")))
			w.tf.Configure(site(backend("a", "port = 81"), backend("added")))
			apply, release := w.pause(engine.HoldReply, at[0], at[1])
			theirs := w.consoleRelease()
			release()
			apply.Wait().Fails("Version 3", "no longer this configuration's draft", "Someone activated version 4")
			w.expectActivations(2, theirs)

			w.tf.Converge()
			w.expectActivations(2, theirs, 5)
			w.expectLive("a:81", "added:80", "theirs:80")
		})
	}
}

func TestASavedPlanFailsIfItsDraftHasDied(t *testing.T) {
	w := newWorld(t).launch(site(backend("a"), backend("b")))
	lift := w.refuse("PUT", "*/backend/b")
	w.tf.Configure(site(backend("a", "port = 81"), backend("b", "port = 81"))).TryApply().Fails("Not this one")
	lift()
	w.tf.Plan("-out=plan").Plans(acceptance.Actions{backendAddress("b"): "update", activationAddress: "update"})
	theirs := w.consoleRelease()
	w.tf.TryApply("plan").Fails("Version 3", "no longer this configuration's draft")
	w.expectActivations(2, theirs)

	w.tf.Apply()
	w.expectLive("a:81", "b:81", "theirs:80")
}

func TestADeadDraftsDeletionsAreNotForgotten(t *testing.T) {
	// With create_before_destroy the delete follows the activation, so the triggers no longer tell of it.
	lastToGo := backend("b", "lifecycle { create_before_destroy = true }")
	for name, after := range map[string]struct {
		config string
		live   []string
	}{
		"repeated": {site(backend("a")), []string{"a:80", "theirs:80"}},
		"reverted": {site(backend("a"), backend("b")), []string{"a:80", "b:80", "theirs:80"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, fastly.SlowVersions).launch(site(backend("a"), lastToGo))
			w.tf.Configure(site(backend("a"))).Apply()
			w.consoleRelease()
			w.expectLive("a:80", "b:80", "theirs:80")
			w.tf.Configure(after.config).Converge()
			w.expectLive(after.live...)
		})
	}
}

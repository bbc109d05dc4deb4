package fastly_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/unnest/terraform-provider-unnest/internal/acceptance"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/engine"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/fastly"
)

func TestOneActivationPerApply(t *testing.T) {
	sets := [][]engine.Switch{
		{fastly.LaggingReads, fastly.StrictActivation, fastly.UniqueServiceNames},
		{fastly.SlowVersions, fastly.DeletedIsNotFound, fastly.DomainsBlockDeletes},
	}
	acceptance.UnderEach(t, sets, func(t *testing.T, cloud *acceptance.Cloud) {
		w := worldIn(t, cloud)
		children := []string{classic("www"), classic("api"), classic("cdn")}
		live := []string{"www.example.com", "api.example.com", "cdn.example.com"}
		for n := range 12 {
			children, live = append(children, backend(fmt.Sprint("b", n))), append(live, fmt.Sprintf("b%d:80", n))
		}
		w.tf.Configure(site(children...), domain()).Apply().HasNoWarnings()
		w.expectActivations(2)
		w.expectLive(live...)

		w.ClearRequests()
		children[0], live[0] = classic("new"), "new.example.com"
		children[1] = classic("api", `comment = "edited"`)
		children[3], live[3] = backend("b0", "port = 8080"), "b0:8080"
		children[4], live[4] = backend("added"), "added:80"
		w.tf.Configure(site(children...), domain()).Apply()
		w.ExpectRequests("PUT", "*/clone", 1)
		w.expectActivations(2, 3)
		w.expectLive(live...)
		if got := w.FastlyService().Live().Domains["api.example.com"]["comment"]; got != "edited" {
			t.Errorf("the domain's comment is %q", got)
		}
		w.tf.State().Expect(activationAddress, map[string]string{"active_version": "3", "draft_version": "0"}).
			Expect(backendAddress("b0"), map[string]string{"id": w.id() + "/b0", "fingerprint": "backend/b0@3"}).
			Expect(backendAddress("b2"), map[string]string{"fingerprint": "backend/b2@2"})

		w.ClearRequests()
		w.tf.Setenv("FASTLY_API_KEY", fastly.ReadToken).Apply().Plans(nil).HasNoWarnings()
		w.ExpectNoWrites()
		w.ExpectRequests("GET", "*/backend", 1)

		w.tf.Setenv("FASTLY_API_KEY", fastly.Token).Destroy()
		w.ExpectRequests("PUT", "*/activate", 0)
		w.expectNothingLeft()
	})
}

func TestWithoutAnActivationTheDraftWaitsForReview(t *testing.T) {
	w := newWorld(t).launch(site(backend("a")))
	children := []string{backend("a", "port = 81"), backend("b")}
	w.tf.Configure(service(), children[0], children[1]).Converge()
	w.expectActivations(2)

	comment := `comment = "Release [unnest draft 9, base 1]"`
	w.tf.Configure(service(), children[0], children[1], activation(children[:1], comment)).
		TryApply().Fails("Draft 3", "adds children that triggers does not list", `backend "b"`)
	w.expectActivations(2)

	lift := w.refuse("PUT", "*/activate")
	w.tf.Configure(service(), children[0], children[1], activation(children, comment)).TryApply().Fails("Not this one", "activated nothing")
	lift()
	w.tf.Converge()
	w.expectActivations(2, 3)
	w.expectLive("a:81", "b:80")
	if got := w.FastlyService().Live().Comment; got != "[unnest draft 3, base 2] Release [unnest draft 9, base 1]" {
		t.Errorf("the version's comment is %q", got)
	}
}

func TestAnActivationRefusesToLeaveOutAListedChild(t *testing.T) {
	w := newWorld(t).launch(site(backend("a"), backend("b")))
	w.tf.Configure(site(backend("a", "port = 81"), backend("b")))
	apply, release := w.pause(engine.HoldRequest, "PUT", "*/backend/a")
	w.must(w.Fastly.Remove(w.id(), 3, "backend", "b"))
	release()
	apply.Wait().Fails("lacks children", `backend "b"`)
	w.expectActivations(2)
	w.tf.Apply()
	w.expectLive("a:81", "b:80")
}

func TestTheSiteStaysUp(t *testing.T) {
	children := []string{backend("a"), backend("b"), classic("www")}
	w := newWorld(t).launch(site(children...))
	stillUp := func() {
		t.Helper()
		w.ExpectRequests("PUT", "*/deactivate", 0)
		w.expectLive("a:80", "b:80", "www.example.com")
	}

	renamed := strings.Replace(activation(children), `"site"`, `"renamed"`, 1)
	w.tf.Configure(append(children, service(), renamed)...).Apply().
		Plans(acceptance.Actions{activationAddress: "delete", "unnest_fastly_activation.renamed": "create"})
	w.tf.Configure(append(children, service())...).Apply()
	w.ExpectNoWrites()

	w.tf.Configure(site(children...)).Apply()
	w.tf.Apply("-destroy", "-target="+backendAddress("a")).Plans(acceptance.Actions{backendAddress("a"): "delete", activationAddress: "delete"})
	stillUp()
	w.tf.Converge()
	stillUp()

	w.consoleRelease()
	_, err := w.Fastly.AddDomain("theirs.example.com", w.id())
	w.must(err)
	w.tf.TryApply("-destroy").Fails("still has children", w.id()+"/theirs", `versionless domain "theirs.example.com"`, "force_destroy")
	w.ExpectRequests("PUT", "*/deactivate", 0)
	w.expectLive("a:80", "b:80", "theirs:80", "www.example.com")

	w.must(w.SetSwitch(fastly.DomainsBlockDeletes, true))
	w.tf.Configure(service("force_destroy = true")).Apply()
	w.tf.Destroy()
	if services, domains := w.Fastly.Services(), w.Fastly.Domains(); len(services) != 0 || len(domains) != 1 || domains[0].ServiceID != "" {
		t.Fatalf("want no service and one unlinked domain, got %v and %v", services, domains)
	}
}

func TestDeactivateOnDestroy(t *testing.T) {
	w := newWorld(t, fastly.StrictActivation, fastly.LaggingReads)
	w.tf.Configure(service(), activation(nil)).Apply().Warns("activated version 2", "No default director found")
	w.ClearRequests()
	w.tf.Configure(service(), activation(nil, "deactivate_on_destroy = true")).Apply()
	w.ExpectNoWrites()

	w.Inject(engine.Rule{Effect: engine.LoseReply, Path: "*/deactivate", Status: 502})
	w.tf.Configure(service()).Apply()
	w.ExpectRequests("PUT", "*/deactivate", 1)
	if active := w.FastlyService().Active; active != 0 {
		t.Fatalf("version %d is still active", active)
	}
}

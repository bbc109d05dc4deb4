package fastly_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/unnest/terraform-provider-unnest/internal/acceptance"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/engine"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/fastly"
)

const (
	serviceAddress    = "unnest_fastly_service.site"
	activationAddress = "unnest_fastly_activation.site"
	domainAddress     = "unnest_fastly_domain.shop"

	inService = "service_id = " + serviceAddress + ".id"
)

func service(lines ...string) string {
	return acceptance.Resource(serviceAddress, lines, `name = "Shop"`)
}

func backendAddress(label string) string { return "unnest_fastly_backend." + label }

func backend(label string, lines ...string) string {
	return acceptance.Resource(backendAddress(label), lines, inService, fmt.Sprintf("name = %q", label), `address = "origin.example.com"`)
}

func classicAddress(label string) string { return "unnest_fastly_service_domain." + label }

func classic(label string, lines ...string) string {
	return acceptance.Resource(classicAddress(label), lines, inService, fmt.Sprintf(`name = "%s.example.com"`, label))
}

func domain(lines ...string) string {
	return acceptance.Resource(domainAddress, lines, inService, `fqdn = "shop.example.com"`)
}

// activation lists the fingerprints of these children's blocks.
func activation(children []string, lines ...string) string {
	var triggers []string
	for _, child := range children {
		words := strings.Split(child, `"`)
		triggers = append(triggers, fmt.Sprintf("%q = %s.%s.fingerprint", words[3], words[1], words[3]))
	}
	return acceptance.Resource(activationAddress, lines, inService, "triggers = { "+strings.Join(triggers, ", ")+" }")
}

// site is a service, these children and their activation.
func site(children ...string) string {
	return strings.Join(append([]string{service(), activation(children)}, children...), "\n")
}

// world is an emulator and a workspace.
type world struct {
	*acceptance.Cloud
	t  *testing.T
	tf *acceptance.Workspace
}

func newWorld(t *testing.T, switches ...engine.Switch) world {
	return worldIn(t, acceptance.NewCloud(t, switches...))
}

func worldIn(t *testing.T, cloud *acceptance.Cloud) world {
	return world{Cloud: cloud, t: t, tf: cloud.Workspace()}
}

// launch takes a configuration live as version 2, and empties the log.
func (w world) launch(config ...string) world {
	w.t.Helper()
	w.tf.Configure(config...).Apply()
	w.ClearRequests()
	return w
}

func (w world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w world) id() string { return w.FastlyService().ID }

// consoleDraft clones a version as a person would, and gives the copy one backend.
func (w world) consoleDraft(from int, name string, fields fastly.Fields) int {
	w.t.Helper()
	number, err := w.Fastly.Clone(w.id(), from)
	w.must(err)
	w.must(w.Fastly.Put(w.id(), number, "backend", name, fields))
	return number
}

// consoleRelease adds the backend "theirs" to the active version, and activates the result.
func (w world) consoleRelease() int {
	w.t.Helper()
	number := w.consoleDraft(w.FastlyService().Active, "theirs", fastly.Fields{"address": "theirs.example.com"})
	w.must(w.Fastly.Activate(w.id(), number))
	return number
}

// expectLive checks the active version's backends, as "name:port", and its classic domains.
func (w world) expectLive(want ...string) {
	w.t.Helper()
	live := w.FastlyService().Live()
	got := slices.Collect(maps.Keys(live.Domains))
	for name, fields := range live.Backends {
		got = append(got, name+":"+fields["port"])
	}
	slices.Sort(got)
	if !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		w.t.Fatalf("the active version has %q, want %q", got, want)
	}
}

func (w world) expectActivations(want ...int) {
	w.t.Helper()
	if got := w.FastlyService(); !slices.Equal(got.Activations, want) || got.Active != want[len(want)-1] {
		w.t.Fatalf("version %d is active after the activations %v, want %v", got.Active, got.Activations, want)
	}
}

func (w world) expectFields(name string, want fastly.Fields) {
	w.t.Helper()
	got := w.FastlyService().Live().Backends[name]
	for field, value := range want {
		if got[field] != value {
			w.t.Errorf("the live backend %s has %s = %q, want %q", name, field, got[field], value)
		}
	}
}

func (w world) expectNothingLeft() {
	w.t.Helper()
	if services, domains := w.Fastly.Services(), w.Fastly.Domains(); len(services)+len(domains) > 0 {
		w.t.Fatalf("Fastly still has %v and %v", services, domains)
	}
}

func (w world) refuse(method, path string) (lift func()) {
	return w.Inject(engine.Rule{Effect: engine.Refuse, Method: method, Path: path, Status: 400, Code: "Bad request", Message: "Not this one"})
}

// pause starts an apply, and returns once it is held at a request.
func (w world) pause(effect engine.Effect, method, path string) (apply *acceptance.Process, release func()) {
	w.t.Helper()
	seen := len(w.Requests(method, path))
	release = w.Inject(engine.Rule{Effect: effect, Method: method, Path: path, Times: 1})
	apply = w.tf.StartApply()
	w.AwaitRequests(method, path, seen+1)
	return apply, release
}

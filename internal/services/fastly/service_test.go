package fastly_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/unnest/terraform-provider-unnest/internal/acceptance"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/engine"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/fastly"
)

func TestAServiceChangesInPlaceExceptForItsType(t *testing.T) {
	w := newWorld(t, fastly.LaggingReads, fastly.UniqueServiceNames).launch(service(), backend("a"))
	id := w.id()
	w.tf.Configure(service(`name = "Store"`, `comment = ""`), backend("a")).Converge().Plans(acceptance.Actions{serviceAddress: "update"})
	if got := w.FastlyService(); got.ID != id || got.Name != "Store" || got.Comment != "" || len(got.Versions) != 2 {
		t.Fatalf("the service is %+v", got)
	}
	w.tf.Configure(service(`name = "Store"`, `type = "Compute"`), backend("a")).Converge().
		Plans(acceptance.Actions{serviceAddress: "replace", backendAddress("a"): "replace"})
	if got := w.FastlyService(); got.ID == id || got.Type != "wasm" {
		t.Fatalf("the service is %+v", got)
	}
}

func TestAVersionlessDomainMovesInPlace(t *testing.T) {
	w := newWorld(t, fastly.LaggingReads)
	other := w.Fastly.AddService("Other", "vcl")
	_, err := w.Fastly.AddDomain("myshop.example.com", "")
	w.must(err)
	expect := func(service, description string) {
		t.Helper()
		if got := w.Fastly.Domains()[1]; got.ServiceID != service || got.Description != description {
			t.Fatalf("the domain is %+v", got)
		}
	}
	w.launch(service(), domain(`description = "one"`))
	expect(w.Fastly.Services()[1].ID, "one")

	w.tf.Configure(service(), domain(fmt.Sprintf("service_id = %q", other), `description = "one"`)).Apply().Plans(acceptance.Actions{domainAddress: "update"})
	expect(other, "one")
	w.tf.Configure(service(), domain("service_id = null")).Converge()
	expect("", "")
	w.ExpectRequests("", "*/version*", 0)

	w.Fastly.DeleteDomain(w.Fastly.Domains()[1].ID)
	w.tf.Plan().Plans(acceptance.Actions{domainAddress: "create"})
}

func TestOneServiceWritesInTurnAndAnotherDoesNotWait(t *testing.T) {
	w := newWorld(t)
	slow, quick := w.Fastly.AddService("Slow", "vcl"), w.Fastly.AddService("Quick", "vcl")
	in := func(id string) string { return fmt.Sprintf("service_id = %q", id) }
	release := w.Inject(engine.Rule{Effect: engine.HoldRequest, Method: "POST", Path: "/service/" + slow + "/version"})
	apply := w.tf.Configure(`provider "unnest" { alias = "second" }`,
		backend("a", in(slow)), backend("b", in(slow), "provider = unnest.second"), backend("c", in(slow)),
		backend("d", in(quick)), backend("e", in(quick), "depends_on = ["+backendAddress("d")+"]"),
	).StartApply()
	w.AwaitRequests("POST", "/service/"+slow+"/version", 1)
	w.AwaitRequests("POST", "/service/"+quick+"/*/backend", 2)
	release()
	apply.Wait().Succeeds()
	if versions := w.Fastly.Services()[0].Versions; len(versions) != 2 || len(versions[1].Backends) != 3 {
		t.Fatalf("the two processes did not share one draft: %v", versions)
	}
}

func TestTheDataSourceListsChildren(t *testing.T) {
	w := newWorld(t).launch(site(backend("b", "port = 81"), classic("www")), domain())
	id := w.id()
	w.consoleRelease()
	for n := range 120 {
		w.Fastly.AddService(fmt.Sprint("Filler ", n/2), "vcl")
	}
	last := w.Fastly.AddService("Last", "wasm")
	lookUp := func(label, line string) string {
		return fmt.Sprintf("data \"unnest_fastly_service\" %q {\n%s\n}", label, line)
	}
	reader := w.Workspace(lookUp("site", `name = "Shop"`), lookUp("last", `name = "Last"`), lookUp("by_id", fmt.Sprintf("id = %q", last)))
	reader.Setenv("FASTLY_API_KEY", fastly.ReadToken).Apply()
	reader.State().Expect("data."+serviceAddress, map[string]string{
		"id": id, "type": "vcl", "active_version": "3", "draft_version": "0",
		"backends.#": "2", "backends.0.id": id + "/b", "backends.0.port": "81", "backends.1.name": "theirs",
		"service_domains.0.id": id + "/www.example.com", "domains.0.id": w.Fastly.Domains()[0].ID,
	}).Expect("data.unnest_fastly_service.last", map[string]string{"id": last, "type": "compute", "backends.#": "0"}).
		Expect("data.unnest_fastly_service.by_id", map[string]string{"name": "Last"})

	reader.Configure(lookUp("none", `name = "shop"`), lookUp("two", `name = "Filler 1"`)).TryPlan().Fails("in this letter case", "2 services have this name")
}

func TestModuleTests(t *testing.T) {
	w := newWorld(t)
	w.TestModule("fastly")
	w.expectNothingLeft()
}

func TestTheModuleServesCompute(t *testing.T) {
	w := newWorld(t)
	module := func(lines ...string) string {
		return fmt.Sprintf("module \"site\" {\nsource = %q\nname = \"Shop\"\ntype = \"compute\"\npackage = { filename = \"app.tar.gz\" }\n%s\n}",
			acceptance.ModulePath("fastly"), strings.Join(lines, "\n"))
	}
	w.build("one")
	w.tf.Configure(module()).GetModules().Apply()
	w.build("two")
	w.tf.Configure(module(`backends = { a = { address = "a.example.com" } }`, "activate = false")).Apply()
	w.expectCode("one")
	w.tf.Configure(module(`backends = { a = { address = "a.example.com" } }`)).Converge()
	w.expectCode("two")
	w.expectLive("a:80")
}

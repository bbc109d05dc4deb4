package fastly_test

import (
	"fmt"
	"testing"

	"github.com/unnest/terraform-provider-unnest/internal/acceptance"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/fastly"
)

// makeSite makes a live service in the console.
func (w world) makeSite(kind string) (id, domainID string) {
	id = w.Fastly.AddService("Shop", kind)
	w.must(w.Fastly.Put(id, 1, "backend", "eu/源 1", fastly.Fields{"address": "Origin.Example.com", "port": "443"}))
	w.must(w.Fastly.Put(id, 1, "domain", "WWW.example.com", nil))
	if kind == "wasm" {
		w.must(w.Fastly.Upload(id, 1, []byte(acceptance.ComputePackage(w.t, "one"))))
	}
	w.must(w.Fastly.Activate(id, 1))
	domainID, err := w.Fastly.AddDomain("shop.example.com", id)
	w.must(err)
	return id, domainID
}

func TestImportByID(t *testing.T) {
	w := newWorld(t)
	id, domainID := w.makeSite("wasm")
	w.build("one")
	children := []string{backend("a", `name = "eu/源 1"`, "port = 443", "use_ssl = true"), classic("www")}
	config := append([]string{service(`type = "compute"`, `comment = ""`), domain()}, children...)
	w.tf.Configure(config...)
	w.tf.Import(backendAddress("a"), id).Fails("{service ID}/{backend name}")
	for address, importID := range map[string]string{
		serviceAddress: " " + id + "\n", backendAddress("a"): id + "/eu/源 1", classicAddress("www"): id + "/Www.Example.COM", domainAddress: domainID,
	} {
		w.tf.Import(address, importID).Succeeds()
	}
	w.tf.ExpectEmptyPlan()
	w.tf.State().Expect(classicAddress("www"), map[string]string{"fingerprint": "domain/www.example.com@1"})

	w.tf.Configure(append(config, activation(children, packageBlock, `comment = "ours"`))...).Import(activationAddress, id).Succeeds()
	w.tf.Converge().Plans(acceptance.Actions{activationAddress: "update"})
	w.ExpectNoWrites()

	w.tf.Destroy()
	w.expectNothingLeft()
}

func TestImportByIdentityAndGeneratedConfiguration(t *testing.T) {
	acceptance.NeedTerraform(t, "1.12.0", "import by identity")
	w := newWorld(t)
	id, domainID := w.makeSite("vcl")
	var blocks []string
	imports := acceptance.Actions{}
	for address, identity := range map[string]string{
		serviceAddress:        fmt.Sprintf("id = %q", id),
		activationAddress:     fmt.Sprintf("service_id = %q", id),
		backendAddress("a"):   fmt.Sprintf(`service_id = %q, name = "eu/源 1"`, id),
		classicAddress("www"): fmt.Sprintf(`service_id = %q, name = "www.example.com"`, id),
		domainAddress:         fmt.Sprintf("id = %q", domainID),
	} {
		blocks, imports[address] = append(blocks, fmt.Sprintf("import {\nto = %s\nidentity = { %s }\n}", address, identity)), "import"
	}
	w.tf.Configure(blocks...).Plan("-generate-config-out=generated.tf")
	w.tf.Converge().Plans(imports)
	w.ExpectNoWrites()
}

func TestCreateNeverAdopts(t *testing.T) {
	w := newWorld(t)
	id, domainID := w.makeSite("vcl")
	in := fmt.Sprintf("service_id = %q", id)
	w.tf.Configure(service(), backend("a", in, `name = "eu/源 1"`), classic("www", in), domain(in)).TryApply().
		Fails(`Service "Shop" already exists`, `id = "`+id+`"`, `id = "`+id+`/eu/源 1"`, `id = "`+id+`/www.example.com"`, `id = "`+domainID+`"`)
	w.tf.State().Holds()
	w.ExpectNoWrites()

	w.tf.Configure(backend("one", in, `name = "twice"`), backend("two", in, `name = "twice"`)).TryApply().Fails(`Backend "twice"`, "already exists")
}

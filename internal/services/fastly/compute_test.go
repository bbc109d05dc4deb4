package fastly_test

import (
	"crypto/sha512"
	"fmt"
	"testing"

	"github.com/unnest/terraform-provider-unnest/internal/acceptance"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/fastly"
)

const packageBlock = "package {\nfilename = \"app.tar.gz\"\nsource_code_hash = filesha512(\"app.tar.gz\")\n}"

func computeSite(child string, lines ...string) string {
	return service(`type = "compute"`) + "\n" + child + "\n" + activation([]string{child}, lines...)
}

func (w world) build(code string) {
	w.tf.WriteFile("app.tar.gz", acceptance.ComputePackage(w.t, code))
}

func (w world) expectCode(code string) {
	w.t.Helper()
	if want := fmt.Sprintf("%x", sha512.Sum512([]byte(acceptance.ComputePackage(w.t, code)))); w.FastlyService().Live().PackageHash != want {
		w.t.Fatalf("the live package is not %q", code)
	}
}

func TestAComputePackageIsUploadedWheneverItDiffers(t *testing.T) {
	w := newWorld(t)
	w.tf.Configure(computeSite(backend("a"))).TryApply().Fails("invalid", "no package")
	w.build("one")
	w.tf.Configure(computeSite(backend("a"), packageBlock)).Apply()
	w.expectCode("one")
	w.expectFields("a", fastly.Fields{"prefer_ipv6": "1"})

	w.tf.Configure(computeSite(backend("a", "port = 81"), packageBlock)).Apply()
	w.ExpectRequests("PUT", "*/package", 1)

	w.build("two")
	w.tf.Apply().Plans(acceptance.Actions{activationAddress: "update"})
	w.expectCode("two")

	w.must(w.Fastly.Activate(w.id(), 3))
	w.tf.Apply().Plans(acceptance.Actions{activationAddress: "update"})
	w.expectCode("two")

	w.build("abandoned")
	lift := w.refuse("PUT", "*/activate")
	w.tf.TryApply().Fails("Not this one")
	lift()
	w.build("two")
	w.tf.Converge()
	w.expectCode("two")
	w.expectActivations(2, 3, 4, 3, 5, 6)
}

func TestArgumentsOfTheOtherTypeAreFoundBeforeAWrite(t *testing.T) {
	t.Run("vcl", func(t *testing.T) {
		w := newWorld(t).launch(service())
		w.build("one")
		w.tf.Configure(service(), activation(nil, packageBlock)).TryApply().Warns("Only a Compute service").Fails("Only a Compute service has a package")
		w.ExpectNoWrites()
	})
	t.Run("compute", func(t *testing.T) {
		w := newWorld(t).launch(service(`type = "compute"`))
		w.tf.Configure(computeSite(backend("a", "auto_loadbalance = true"), `package { filename = "missing.tar.gz" }`)).TryApply().
			Warns("Only a VCL service has auto_loadbalance", "The package cannot be read").Fails("Only a VCL service has auto_loadbalance")
		w.ExpectNoWrites()
	})
}

package astra_test

import (
	"testing"

	"github.com/unnest/terraform-provider-unnest/internal/acceptance"
)

func TestModuleTests(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	cloud.TestModule("astra")
	cloud.ExpectAstraDatabases(0)
}

func TestModuleFailsWithoutTaintingWhileACreateRuns(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	release := cloud.Hold("POST", addPath)
	tf := cloud.Workspace(`module "shop" {
  source             = "` + acceptance.ModulePath("astra") + `"
  name               = "shop"
  cloud_provider     = "gcp"
  region             = "us-central1"
  additional_regions = ["us-east4"]
  timeouts           = { create = "5s" }
}`).GetModules()
	tf.TryApply().Fails("postcondition", "The datacenter is still being created")
	tf.State().Holds("module.shop.unnest_astra_database.this", `module.shop.unnest_astra_datacenter.this["us-east4"]`)
	release()
	tf.Converge()
	cloud.ExpectRequests("POST", addPath, 1)
}

package appconfiguration_test

import (
	"testing"

	"github.com/unnest/terraform-provider-unnest/internal/acceptance"
)

func TestModuleTests(t *testing.T) {
	acceptance.NewCloud(t).TestModule("app-configuration")
}

func TestModuleFailsWithoutTaintingWhileACreateRuns(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	release := cloud.Hold("PUT", replicaID("eus"))
	tf := cloud.Workspace(`module "shop" {
  source              = "` + acceptance.ModulePath("app-configuration") + `"
  name                = "Shop-Settings"
  resource_group_name = "Example-RG"
  location            = "westeurope"
  replicas            = { us = { name = "eus", location = "eastus" } }
  timeouts            = { create = "5s" }
}`).GetModules()
	tf.TryApply().Fails("postcondition", "still being created")
	tf.State().Holds("module.shop.unnest_app_configuration.this", `module.shop.unnest_app_configuration_replica.this["us"]`)
	tf.Plan().Plans(acceptance.Actions{`module.shop.unnest_app_configuration_replica.this["us"]`: "update"})
	release()
	tf.Converge()
	cloud.ExpectRequests("PUT", replicaID("eus"), 1)
}

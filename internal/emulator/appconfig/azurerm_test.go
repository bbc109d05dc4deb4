package appconfig_test

import (
	"testing"

	"github.com/unnest/terraform-provider-unnest/internal/acceptance"
)

func TestAzurermRunsAgainstTheEmulator(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	tf := cloud.Workspace(`
resource "azurerm_app_configuration" "shop" {
  name                = "shop-settings"
  resource_group_name = "Example-RG"
  location            = "West Europe"
  sku                 = "standard"
  tags                = { team = "a" }
  replica {
    name     = "eus"
    location = "eastus"
  }
  replica {
    name     = "wus"
    location = "West US"
  }
}`).WithAzurerm()
	const id = acceptance.GroupID + "/providers/Microsoft.AppConfiguration/configurationStores/shop-settings"
	tf.Converge()
	cloud.ExpectExists(id+"/replicas", `"eus"`, `"wus"`)
	tf.Destroy()
	cloud.ExpectGone(id)
}

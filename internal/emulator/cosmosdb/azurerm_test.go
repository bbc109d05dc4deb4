package cosmosdb_test

import (
	"testing"

	"github.com/unnest/terraform-provider-unnest/internal/acceptance"
)

func TestAzurermRunsAgainstTheEmulator(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	tf := cloud.Workspace(`
resource "azurerm_cosmosdb_account" "shop" {
  name                = "shop"
  resource_group_name = "Example-RG"
  location            = "West Europe"
  offer_type          = "Standard"
  consistency_policy { consistency_level = "Session" }
  dynamic "geo_location" {
    for_each = ["westeurope", "North Europe", "eastus"]
    content {
      location          = geo_location.value
      failover_priority = geo_location.key
    }
  }
}`).WithAzurerm()
	const id = acceptance.GroupID + "/providers/Microsoft.DocumentDB/databaseAccounts/shop"
	tf.Converge()
	cloud.ExpectExists(id, "shop-westeurope", "shop-northeurope", "shop-eastus")
	tf.Destroy()
	cloud.ExpectGone(id)
}

resource "azurerm_cosmosdb_account" "account" {
  name                = var.account
  resource_group_name = "Example-RG"
  location            = "westeurope"
  offer_type          = "Standard"

  consistency_policy {
    consistency_level = "Session"
  }

  dynamic "geo_location" {
    for_each = concat(["westeurope"], var.regions)
    content {
      location          = geo_location.value
      failover_priority = geo_location.key
    }
  }
}

resource "unnest_cosmosdb_account" "orders" {
  name                = "shop-orders"
  resource_group_name = "example"
  location            = "westeurope"

  consistency_policy {
    consistency_level = "Session"
  }
}

resource "unnest_cosmosdb_region" "standby" {
  cosmosdb_account_id = unnest_cosmosdb_account.orders.id
  location            = "northeurope"
}

resource "unnest_cosmosdb_region" "america" {
  cosmosdb_account_id = unnest_cosmosdb_account.orders.id
  location            = "eastus"
}

resource "unnest_cosmosdb_failover_order" "orders" {
  cosmosdb_account_id = unnest_cosmosdb_account.orders.id
  locations = [
    unnest_cosmosdb_account.orders.home_location,
    unnest_cosmosdb_region.standby.location,
    unnest_cosmosdb_region.america.location,
  ]
}

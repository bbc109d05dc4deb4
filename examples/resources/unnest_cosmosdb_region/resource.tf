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

  lifecycle {
    postcondition {
      condition     = self.creation_complete
      error_message = "The region is still being created, or that has failed. Apply again."
    }
  }
}

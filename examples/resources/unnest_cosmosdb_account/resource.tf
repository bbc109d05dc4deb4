resource "unnest_cosmosdb_account" "orders" {
  name                = "shop-orders"
  resource_group_name = "example"
  location            = "westeurope"

  consistency_policy {
    consistency_level = "Session"
  }

  lifecycle {
    postcondition {
      condition     = self.creation_complete
      error_message = "The account is still being created, or that has failed. Apply again."
    }
  }
}

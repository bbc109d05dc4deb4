resource "unnest_app_configuration" "shop" {
  name                = "shop-settings"
  resource_group_name = "example"
  location            = "westeurope"
  sku                 = "standard"

  identity {
    type = "SystemAssigned"
  }

  lifecycle {
    postcondition {
      condition     = self.creation_complete
      error_message = "The store is still being created, or that has failed. Apply again."
    }
  }
}

resource "azurerm_app_configuration" "store" {
  for_each = var.stores

  name                = each.key
  resource_group_name = "Example-RG"
  location            = "westeurope"
  sku                 = "standard"

  dynamic "replica" {
    for_each = var.replicas
    content {
      name     = replica.key
      location = replica.key
    }
  }
}

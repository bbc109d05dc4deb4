module "store" {
  source   = "./modules/app-configuration"
  for_each = var.stores

  name                = each.key
  resource_group_name = "Example-RG"
  location            = "westeurope"
  replicas            = { for location in var.replicas : location => { name = location, location = location } }
  purge_on_destroy    = true # as azurerm does by default
}

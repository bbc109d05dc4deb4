module "store" {
  source   = "./peer"
  for_each = var.stores

  name                = each.key
  resource_group_name = "Example-RG"
  location            = "westeurope"
  replicas            = { for location in var.replicas : location => { name = location, location = location } }
}

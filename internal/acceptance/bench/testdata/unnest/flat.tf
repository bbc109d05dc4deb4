resource "unnest_app_configuration" "store" {
  for_each = var.stores

  name                = each.key
  resource_group_name = "Example-RG"
  location            = "westeurope"
  sku                 = "standard"
}

resource "unnest_app_configuration_replica" "store" {
  for_each = { for pair in setproduct(var.stores, var.replicas) : join("/", pair) => pair }

  configuration_store_id = unnest_app_configuration.store[each.value[0]].id
  name                   = each.value[1]
  location               = each.value[1]
}

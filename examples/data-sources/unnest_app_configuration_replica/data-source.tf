data "unnest_app_configuration" "shop" {
  name                = "shop-settings"
  resource_group_name = "example"
}

data "unnest_app_configuration_replica" "america" {
  configuration_store_id = data.unnest_app_configuration.shop.id
  name                   = "eus"
}

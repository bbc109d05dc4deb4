data "unnest_app_configuration" "shop" {
  name                = "shop-settings"
  resource_group_name = "example"
}

data "unnest_app_configuration_access_keys" "shop" {
  configuration_store_id = data.unnest_app_configuration.shop.id
}

output "connection_string" {
  value     = one(data.unnest_app_configuration_access_keys.shop.primary_read_key[*].connection_string)
  sensitive = true
}

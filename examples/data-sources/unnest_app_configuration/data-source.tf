data "unnest_app_configuration" "shop" {
  name                = "shop-settings"
  resource_group_name = "example"
}

output "endpoints" {
  value = { for replica in data.unnest_app_configuration.shop.replicas : replica.location => replica.endpoint }
}

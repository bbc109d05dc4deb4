import {
  to = unnest_app_configuration.shop
  identity = {
    subscription_id     = "00000000-0000-0000-0000-000000000001"
    resource_group_name = "example"
    name                = "shop-settings"
  }
}

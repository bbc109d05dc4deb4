import {
  to = unnest_cosmosdb_account.orders
  identity = {
    subscription_id     = "00000000-0000-0000-0000-000000000001"
    resource_group_name = "example"
    name                = "shop-orders"
  }
}

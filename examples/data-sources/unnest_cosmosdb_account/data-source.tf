data "unnest_cosmosdb_account" "orders" {
  name                = "shop-orders"
  resource_group_name = "example"
}

output "failover_order" {
  value = data.unnest_cosmosdb_account.orders.regions[*].location
}

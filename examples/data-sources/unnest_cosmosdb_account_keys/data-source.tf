data "unnest_cosmosdb_account" "orders" {
  name                = "shop-orders"
  resource_group_name = "example"
}

data "unnest_cosmosdb_account_keys" "orders" {
  cosmosdb_account_id = data.unnest_cosmosdb_account.orders.id
}

output "connection_string" {
  value     = data.unnest_cosmosdb_account_keys.orders.primary_readonly_sql_connection_string
  sensitive = true
}

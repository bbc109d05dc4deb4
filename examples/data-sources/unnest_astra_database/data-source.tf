data "unnest_astra_database" "orders" {
  name = "orders"
}

output "import_ids" {
  value = { for dc in data.unnest_astra_database.orders.additional_datacenters : dc.region => dc.id }
}

output "id" {
  description = "The database's ID."
  value       = unnest_astra_database.this.id
}

output "keyspace" {
  description = "The keyspace that the database started with."
  value       = unnest_astra_database.this.keyspace
}

output "data_endpoint_url" {
  description = "The URL of the REST API in the primary region."
  value       = unnest_astra_database.this.data_endpoint_url
}

output "datacenters" {
  description = "Each further datacenter's import ID and Astra's own ID, under its region."
  value       = { for region, dc in unnest_astra_datacenter.this : region => { id = dc.id, datacenter_id = dc.datacenter_id } }
}

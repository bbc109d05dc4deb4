output "id" {
  description = "The account's ID."
  value       = unnest_cosmosdb_account.this.id
}

output "endpoint" {
  description = "The account's URL."
  value       = unnest_cosmosdb_account.this.endpoint
}

output "regions" {
  description = "Each region's ID and endpoint, under its key."
  value       = { for key, region in unnest_cosmosdb_region.this : key => { id = region.id, endpoint = region.endpoint } }
}

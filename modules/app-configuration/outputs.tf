output "id" {
  description = "The store's ID."
  value       = local.store.id
}

output "endpoint" {
  description = "The store's URL."
  value       = local.store.endpoint
}

output "principal_id" {
  description = "The principal ID of the system-assigned identity, or null if the store has no identity."
  value       = one(local.store.identity[*].principal_id)
}

output "replicas" {
  description = "Each replica's ID and endpoint, under its key."
  value       = { for key, replica in unnest_app_configuration_replica.this : key => { id = replica.id, endpoint = replica.endpoint } }
}

output "id" {
  description = "The service's ID."
  value       = unnest_fastly_service.this.id
}

output "active_version" {
  description = "The number of the active version, or null if activate is false."
  value       = one(unnest_fastly_activation.this[*].active_version)
}

output "domain_ids" {
  description = "The ID of each versionless domain, under its name."
  value       = { for name, domain in unnest_fastly_domain.this : name => domain.id }
}

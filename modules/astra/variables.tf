variable "name" {
  description = "The database's name."
  type        = string
}

variable "cloud_provider" {
  description = "The cloud of every region: aws, azure or gcp."
  type        = string
}

variable "region" {
  description = "The primary region. Changing it replaces the database."
  type        = string
}

variable "additional_regions" {
  description = "The further regions, each of which gets a datacenter."
  type        = set(string)
  default     = []
  nullable    = false

  validation {
    condition     = !contains([for region in var.additional_regions : lower(trimspace(region))], lower(trimspace(var.region)))
    error_message = "The primary region belongs to the database. Leave it out of additional_regions."
  }
}

variable "keyspace" {
  description = "The keyspace that the database starts with, or null for default_keyspace."
  type        = string
  default     = null
}

variable "db_type" {
  description = "\"vector\" for a database with vector search."
  type        = string
  default     = null
}

variable "deletion_protection" {
  description = "Whether a plan that would destroy or replace the database is an error."
  type        = bool
  default     = true
  nullable    = false
}

variable "force_destroy" {
  description = "Whether a destroy takes along datacenters that are managed elsewhere."
  type        = bool
  default     = false
  nullable    = false
}

variable "timeouts" {
  description = "The timeouts of the database, and of each datacenter by itself."
  type        = object({ create = optional(string), update = optional(string), delete = optional(string) })
  default     = null
}

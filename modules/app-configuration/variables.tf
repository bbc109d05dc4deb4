variable "name" {
  description = "The store's name, unique across Azure."
  type        = string
}

variable "resource_group_name" {
  description = "An existing resource group."
  type        = string
}

variable "location" {
  description = "The store's own location."
  type        = string
}

variable "replicas" {
  description = "The replicas, under keys of your choice. A key is a replica's address, so keep it stable."
  type        = map(object({ name = string, location = string }))
  default     = {}
  nullable    = false

  validation {
    condition = length(var.replicas) + 1 == length(distinct([
      for location in concat([var.location], values(var.replicas)[*].location) : lower(replace(location, "/\\s/", ""))
    ]))
    error_message = "Each replica needs a location of its own, and not the store's. \"West Europe\" and \"westeurope\" are one location."
  }

  validation {
    condition     = length(var.replicas) == length(distinct([for replica in values(var.replicas) : lower(replica.name)]))
    error_message = "Each replica needs a name of its own, whatever its letter case."
  }

  validation {
    condition     = alltrue([for replica in values(var.replicas) : length(var.name) + length(replica.name) <= 60])
    error_message = "The store's name and a replica's may have 60 characters together."
  }

  validation {
    condition     = length(var.replicas) == 0 || contains(["standard", "premium"], lower(trimspace(var.sku)))
    error_message = "Replicas need the standard or premium SKU."
  }
}

variable "sku" {
  description = "free, developer, standard or premium. The default is the cheapest that can have replicas."
  type        = string
  default     = "standard"
  nullable    = false
}

variable "tags" {
  description = "The store's tags."
  type        = map(string)
  default     = {}
}

variable "local_auth_enabled" {
  description = "Whether access keys work."
  type        = bool
  default     = true
}

variable "public_network_access" {
  description = "Enabled or Disabled. Null keeps what the store has."
  type        = string
  default     = null
}

variable "purge_protection_enabled" {
  description = "Whether the store, once deleted, cannot be purged. It can never be turned off again."
  type        = bool
  default     = false
}

variable "soft_delete_retention_days" {
  description = "For how many days, 1 to 7, a deleted store can be recovered. Null gives a new store 7."
  type        = number
  default     = null
}

variable "data_plane_proxy_authentication_mode" {
  description = "Local or Pass-through."
  type        = string
  default     = "Local"
}

variable "data_plane_proxy_private_link_delegation_enabled" {
  description = "Whether requests for key-values may come over an ARM private link."
  type        = bool
  default     = false
}

variable "identity" {
  description = "The store's managed identities."
  type        = object({ type = string, identity_ids = optional(set(string)) })
  default     = null
}

variable "encryption" {
  description = "A customer-managed key."
  type        = object({ key_vault_key_identifier = string, identity_client_id = optional(string) })
  default     = null
}

variable "deletion_protection" {
  description = "Makes a plan that would destroy or replace the store an error."
  type        = bool
  default     = false
}

variable "force_destroy" {
  description = "Lets a destroy take along replicas that are managed elsewhere."
  type        = bool
  default     = false
}

variable "purge_on_destroy" {
  description = "Purges the store after deleting it, which makes its data unrecoverable."
  type        = bool
  default     = false
}

variable "recover_soft_deleted" {
  description = "Lets a create recover a soft-deleted store that had the same ID."
  type        = bool
  default     = true
}

variable "timeouts" {
  description = "Timeouts of the store and of each replica, such as \"90m\"."
  type        = object({ create = optional(string), update = optional(string), delete = optional(string) })
  default     = null
}

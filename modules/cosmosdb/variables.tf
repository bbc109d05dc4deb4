variable "name" {
  description = "The account's name, unique across Azure."
  type        = string
}

variable "resource_group_name" {
  description = "An existing resource group."
  type        = string
}

variable "location" {
  description = "Where Azure keeps the account's record, and its home region unless home_location is set."
  type        = string
}

variable "home_location" {
  description = "The region that the account itself owns."
  type        = string
  default     = null
}

variable "zone_redundant" {
  description = "Whether the home region is zone redundant."
  type        = bool
  default     = false
}

variable "regions" {
  description = "The other regions, under keys of your choice. A key is a region's address, so keep it stable."
  type = map(object({
    location               = string
    zone_redundant         = optional(bool, false)
    forget_if_write_region = optional(bool, false)
  }))
  default  = {}
  nullable = false

  validation {
    condition = length(var.regions) + 1 == length(distinct([
      for location in concat([coalesce(var.home_location, var.location)], values(var.regions)[*].location) : lower(replace(location, "/\\s/", ""))
    ]))
    error_message = "Each region needs a location of its own, and not the home region's. \"West Europe\" and \"westeurope\" are one location."
  }
}

variable "failover_order" {
  description = "The preferred order, by location. Setting or changing write_location fails over. Null leaves the order alone."
  type        = object({ locations = list(string), write_location = optional(string) })
  default     = null

  validation {
    condition = var.failover_order == null ? true : 0 == length(setsubtract(
      [for location in concat(var.failover_order.locations, var.failover_order.write_location[*]) : lower(replace(location, "/\\s/", ""))],
      [for location in concat([coalesce(var.home_location, var.location)], values(var.regions)[*].location) : lower(replace(location, "/\\s/", ""))],
    ))
    error_message = "The order may name only the home region and the locations in regions."
  }
}

variable "consistency_policy" {
  description = "The default consistency. The bounds are for BoundedStaleness."
  type = object({
    consistency_level       = string
    max_interval_in_seconds = optional(number)
    max_staleness_prefix    = optional(number)
  })
  default  = { consistency_level = "Session" }
  nullable = false
}

variable "kind" {
  description = "GlobalDocumentDB, MongoDB or Parse."
  type        = string
  default     = "GlobalDocumentDB"
}

variable "mongo_server_version" {
  description = "The MongoDB version."
  type        = string
  default     = null
}

variable "capabilities" {
  description = "Capabilities such as EnableServerless."
  type        = set(string)
  default     = []
  nullable    = false
}

variable "backup" {
  description = "The backup policy. Null keeps what the account has."
  type = object({
    type                = string
    tier                = optional(string)
    interval_in_minutes = optional(number)
    retention_in_hours  = optional(number)
    storage_redundancy  = optional(string)
  })
  default = null
}

variable "automatic_failover_enabled" {
  description = "Whether Azure moves the write region by itself in an outage."
  type        = bool
  default     = false
}

variable "multiple_write_locations_enabled" {
  description = "Whether every region takes writes."
  type        = bool
  default     = false
}

variable "local_authentication_enabled" {
  description = "Whether keys work. Null gives a new account true."
  type        = bool
  default     = null
}

variable "public_network_access_enabled" {
  description = "Whether the account can be reached from public networks."
  type        = bool
  default     = true
}

variable "ip_range_filter" {
  description = "The IPv4 addresses and ranges that may connect."
  type        = set(string)
  default     = []
}

variable "tags" {
  description = "The account's tags."
  type        = map(string)
  default     = {}
}

variable "deletion_protection" {
  description = "Makes a plan that would destroy or replace the account an error."
  type        = bool
  default     = false
}

variable "force_destroy" {
  description = "Lets a destroy take along regions that are managed elsewhere."
  type        = bool
  default     = false
}

variable "timeouts" {
  description = "Timeouts of the account, of each region and of the order, such as \"6h\"."
  type        = object({ create = optional(string), update = optional(string), delete = optional(string) })
  default     = null
}

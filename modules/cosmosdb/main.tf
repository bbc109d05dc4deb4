resource "unnest_cosmosdb_account" "this" {
  name                = var.name
  resource_group_name = var.resource_group_name
  location            = var.location
  home_location       = var.home_location
  zone_redundant      = var.zone_redundant
  kind                = var.kind
  tags                = var.tags

  mongo_server_version             = var.mongo_server_version
  automatic_failover_enabled       = var.automatic_failover_enabled
  multiple_write_locations_enabled = var.multiple_write_locations_enabled
  local_authentication_enabled     = var.local_authentication_enabled
  public_network_access_enabled    = var.public_network_access_enabled
  ip_range_filter                  = var.ip_range_filter

  deletion_protection = var.deletion_protection
  force_destroy       = var.force_destroy

  consistency_policy {
    consistency_level       = var.consistency_policy.consistency_level
    max_interval_in_seconds = var.consistency_policy.max_interval_in_seconds
    max_staleness_prefix    = var.consistency_policy.max_staleness_prefix
  }

  dynamic "capabilities" {
    for_each = var.capabilities
    content {
      name = capabilities.value
    }
  }

  dynamic "backup" {
    for_each = var.backup[*]
    content {
      type                = backup.value.type
      tier                = backup.value.tier
      interval_in_minutes = backup.value.interval_in_minutes
      retention_in_hours  = backup.value.retention_in_hours
      storage_redundancy  = backup.value.storage_redundancy
    }
  }

  dynamic "timeouts" {
    for_each = var.timeouts[*]
    content {
      create = timeouts.value.create
      update = timeouts.value.update
      delete = timeouts.value.delete
    }
  }

  lifecycle {
    postcondition {
      condition     = self.creation_complete
      error_message = "The account is still being created, or that has failed. Apply again."
    }
  }
}

resource "unnest_cosmosdb_region" "this" {
  for_each = var.regions

  cosmosdb_account_id    = unnest_cosmosdb_account.this.id
  location               = each.value.location
  zone_redundant         = each.value.zone_redundant
  forget_if_write_region = each.value.forget_if_write_region

  dynamic "timeouts" {
    for_each = var.timeouts[*]
    content {
      create = timeouts.value.create
      update = timeouts.value.update
      delete = timeouts.value.delete
    }
  }

  lifecycle {
    postcondition {
      condition     = self.creation_complete
      error_message = "The region is still being added, or that has failed. Apply again."
    }
  }
}

resource "unnest_cosmosdb_failover_order" "this" {
  count = var.failover_order == null ? 0 : 1

  cosmosdb_account_id = unnest_cosmosdb_account.this.id
  locations           = var.failover_order.locations
  write_location      = var.failover_order.write_location

  dynamic "timeouts" {
    for_each = var.timeouts[*]
    content {
      create = timeouts.value.create
      update = timeouts.value.update
      delete = timeouts.value.delete
    }
  }

  depends_on = [unnest_cosmosdb_region.this]
}

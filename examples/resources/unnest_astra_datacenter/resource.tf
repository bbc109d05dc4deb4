resource "unnest_astra_database" "orders" {
  name           = "orders"
  cloud_provider = "gcp"
  region         = "us-central1"
}

resource "unnest_astra_datacenter" "orders" {
  for_each = toset(["us-west4", "us-east4"])

  database_id = unnest_astra_database.orders.id
  region      = each.key

  lifecycle {
    postcondition {
      condition     = self.creation_complete
      error_message = "The datacenter is still being created, or that has failed. Apply again."
    }
  }
}

resource "unnest_astra_database" "orders" {
  name           = "orders"
  cloud_provider = "gcp"
  region         = "us-central1"
  keyspace       = "orders"

  lifecycle {
    postcondition {
      condition     = self.creation_complete
      error_message = "The database is still being created, or that has failed. Apply again."
    }
  }
}

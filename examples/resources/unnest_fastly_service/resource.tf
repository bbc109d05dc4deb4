resource "unnest_fastly_service" "shop" {
  name = "shop"
}

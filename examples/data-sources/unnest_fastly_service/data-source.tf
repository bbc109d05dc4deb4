data "unnest_fastly_service" "shop" {
  name = "shop"
}

output "backend_import_ids" {
  value = { for backend in data.unnest_fastly_service.shop.backends : backend.name => backend.id }
}

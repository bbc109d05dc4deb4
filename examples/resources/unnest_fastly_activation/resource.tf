resource "unnest_fastly_service" "app" {
  name = "app"
  type = "compute"
}

resource "unnest_fastly_backend" "app" {
  for_each = { api = "api.example.com", images = "images.example.com" }

  service_id = unnest_fastly_service.app.id
  name       = each.key
  address    = each.value
}

resource "unnest_fastly_activation" "app" {
  service_id = unnest_fastly_service.app.id
  triggers   = { for name, backend in unnest_fastly_backend.app : name => backend.fingerprint }

  package {
    filename         = "pkg/app.tar.gz"
    source_code_hash = filesha512("pkg/app.tar.gz")
  }
}

resource "unnest_fastly_service" "shop" {
  name = "shop"
}

resource "unnest_fastly_backend" "origin" {
  service_id        = unnest_fastly_service.shop.id
  name              = "origin"
  address           = "origin.example.com"
  port              = 443
  use_ssl           = true
  ssl_cert_hostname = "origin.example.com"
}

resource "unnest_fastly_activation" "shop" {
  service_id = unnest_fastly_service.shop.id
  triggers   = { origin = unnest_fastly_backend.origin.fingerprint }
}

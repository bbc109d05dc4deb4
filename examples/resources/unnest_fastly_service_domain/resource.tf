resource "unnest_fastly_service" "shop" {
  name = "shop"
}

resource "unnest_fastly_service_domain" "www" {
  service_id = unnest_fastly_service.shop.id
  name       = "www.example.com"
}

resource "unnest_fastly_activation" "shop" {
  service_id = unnest_fastly_service.shop.id
  triggers   = { www = unnest_fastly_service_domain.www.fingerprint }
}

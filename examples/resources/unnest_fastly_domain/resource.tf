resource "unnest_fastly_service" "shop" {
  name = "shop"
}

resource "unnest_fastly_activation" "shop" {
  service_id = unnest_fastly_service.shop.id
}

resource "unnest_fastly_domain" "www" {
  fqdn = "www.example.com"

  # Through the activation, so that the domain is linked once the service can answer.
  service_id = unnest_fastly_activation.shop.service_id
}

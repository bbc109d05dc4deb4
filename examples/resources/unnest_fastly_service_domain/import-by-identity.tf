import {
  to = unnest_fastly_service_domain.www
  identity = {
    service_id = "SU1Z0isxPaozGVKXdv0eY"
    name       = "www.example.com"
  }
}

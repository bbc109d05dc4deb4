import {
  to = unnest_fastly_backend.origin
  identity = {
    service_id = "SU1Z0isxPaozGVKXdv0eY"
    name       = "origin"
  }
}

import {
  to = unnest_fastly_activation.app
  identity = {
    service_id = "SU1Z0isxPaozGVKXdv0eY"
  }
}

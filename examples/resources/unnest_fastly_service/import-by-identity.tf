import {
  to = unnest_fastly_service.shop
  identity = {
    id = "SU1Z0isxPaozGVKXdv0eY"
  }
}

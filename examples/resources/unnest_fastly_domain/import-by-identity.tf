import {
  to = unnest_fastly_domain.www
  identity = {
    id = "DMrAbNVlJcZgwFP2ISUNOQ"
  }
}

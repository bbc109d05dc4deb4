terraform {
  required_providers {
    unnest = {
      source = "terraform.local/unnest/unnest"
    }
  }
}

variable "origins" {
  description = "The port of each origin."
  type        = map(number)
  default     = { eu = 443, us = 443, asia = 443 }
}

module "site" {
  source = "../../modules/fastly"

  name    = "shop"
  domains = { "www.example.com" = {} }

  backends = {
    for name, port in var.origins : name => { address = "${name}.example.com", port = port, use_ssl = true, auto_loadbalance = true }
  }
}

output "active_version" {
  value = module.site.active_version
}

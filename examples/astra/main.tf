terraform {
  required_providers {
    unnest = {
      source = "terraform.local/unnest/unnest"
    }
  }
}

variable "additional_regions" {
  type    = list(string)
  default = ["us-west4", "us-east4"]
}

module "orders" {
  source = "../../modules/astra"

  name               = "orders"
  cloud_provider     = "gcp"
  region             = "us-central1"
  additional_regions = var.additional_regions

  # So that the example can be destroyed. Leave it on for data that matters.
  deletion_protection = false
}

output "datacenters" {
  value = module.orders.datacenters
}

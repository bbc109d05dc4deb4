terraform {
  required_providers {
    unnest = {
      source = "terraform.local/unnest/unnest"
    }
  }
}

variable "order" {
  description = "The preferred failover order."
  type        = list(string)
  default     = ["westeurope", "northeurope", "eastus"]
}

module "orders" {
  source = "../../modules/cosmosdb"

  name                = "shop-orders"
  resource_group_name = "example"
  location            = "West Europe"

  regions = {
    america = { location = "East US" }
    standby = { location = "North Europe" }
  }
  failover_order = { locations = var.order }
}

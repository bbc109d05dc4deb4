terraform {
  required_providers {
    unnest = {
      source = "terraform.local/unnest/unnest"
    }
  }
}

module "settings" {
  source = "../../modules/app-configuration"

  name                = "shop-settings"
  resource_group_name = "example"
  location            = "West Europe"

  replicas = {
    america   = { name = "eus", location = "East US" }
    asia      = { name = "sea", location = "Southeast Asia" }
    australia = { name = "aue", location = "Australia East" }
  }
}

output "store_id" {
  value = module.settings.id
}

output "replicas" {
  value = module.settings.replicas
}

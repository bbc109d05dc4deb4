# One parent of each service, through the modules. The test writes only the variables.

variable "estate" {
  type = map(object({ name = string, label = string, children = map(string), order = list(string) }))
}

variable "client_key" {
  type      = string
  ephemeral = true
}

module "store" {
  source = "./modules/app-configuration"
  count  = var.estate.store.name == "" ? 0 : 1

  name                = var.estate.store.name
  resource_group_name = "Example-RG"
  location            = "West Europe"
  tags                = { label = var.estate.store.label }
  replicas            = { for location, name in var.estate.store.children : "${location}/${name}" => { name = name, location = location } }
  force_destroy       = true
  purge_on_destroy    = true
}

module "account" {
  source = "./modules/cosmosdb"
  count  = var.estate.account.name == "" ? 0 : 1

  name                = var.estate.account.name
  resource_group_name = "Example-RG"
  location            = "West Europe"
  tags                = { label = var.estate.account.label }
  consistency_policy  = { consistency_level = "Session" }
  regions             = { for location, zonal in var.estate.account.children : location => { location = location, zone_redundant = zonal } }
  failover_order      = var.estate.account.order == null ? null : { locations = var.estate.account.order }
  force_destroy       = true
}

module "database" {
  source = "./modules/astra"
  count  = var.estate.database.name == "" ? 0 : 1

  name                = var.estate.database.name
  cloud_provider      = "GCP"
  region              = "us-east1"
  additional_regions  = keys(var.estate.database.children)
  deletion_protection = false
  force_destroy       = true
}

module "service" {
  source = "./modules/fastly"
  count  = var.estate.service.name == "" ? 0 : 1

  name    = var.estate.service.name
  comment = var.estate.service.label
  backends = {
    for name, port in var.estate.service.children :
    name => { address = "origin.example.com", port = port, ssl_client_key_wo_version = 1 } if startswith(name, "origin")
  }
  ssl_client_keys = { for name in keys(var.estate.service.children) : name => var.client_key }
  service_domains = merge(
    { "www.example.com" = { comment = "always" } },
    { for name, comment in var.estate.service.children : name => { comment = comment } if startswith(name, "classic") },
  )
  domains       = { for name, description in var.estate.service.children : name => { description = description } if startswith(name, "versionless") }
  force_destroy = true
}

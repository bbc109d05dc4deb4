module "account" {
  source = "./modules/cosmosdb"

  name                = var.account
  resource_group_name = "Example-RG"
  location            = "westeurope"
  consistency_policy  = { consistency_level = "Session" }
  regions             = { for location in var.regions : location => { location = location } }
  failover_order      = var.ordered ? { locations = var.regions } : null
}

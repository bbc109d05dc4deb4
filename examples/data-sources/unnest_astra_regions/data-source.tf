data "unnest_astra_regions" "gcp" {
  cloud_provider = "gcp"
  region_type    = "vector"
}

output "european_regions" {
  value = [for region in data.unnest_astra_regions.gcp.regions : region.region if region.zone == "emea"]
}

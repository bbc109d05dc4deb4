terraform {
  required_version = ">= 1.11"

  required_providers {
    unnest = {
      source = "terraform.local/unnest/unnest"
    }
  }
}

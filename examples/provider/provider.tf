terraform {
  required_providers {
    unnest = {
      source = "terraform.local/unnest/unnest"
    }
  }
}

# Credentials come from the environment: the same variables as each vendor's own provider reads.
provider "unnest" {}

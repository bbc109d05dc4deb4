# Sourced from the checkout's root. Installs the pinned programs of CI from conda-forge, under
# .build/, and sets the variables through which the tests find them.
command -v micromamba >/dev/null || { echo "Install micromamba first: https://mamba.readthedocs.io" >&2; exit 1; }

conda_prefix() {
  local prefix=$PWD/.build/conda/${1/=/-}
  [ -d "$prefix" ] || micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$1" >&2 || return
  echo "$prefix"
}

for package in terraform=1.15.5 golangci-lint=2.12.2; do
  PATH=$(conda_prefix "$package")/bin:$PATH
done
azurerm=$(conda_prefix terraform-provider-azurerm=4.74.0)
UNNEST_AZURERM_DIR=$(dirname "$(find "$azurerm/plugins" -name 'terraform-provider-azurerm*')")
export PATH UNNEST_AZURERM_DIR

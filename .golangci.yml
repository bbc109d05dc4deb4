version: "2"

run:
  build-tags: [install, pulumi]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - gocyclo
    - gosec
    - misspell
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - usetesting
  settings:
    gocyclo:
      min-complexity: 20
    gosec:
      excludes:
        # Reading the files, calling the URLs and running the programs that a user names is the job.
        - G204
        - G304
        - G703
        - G704
    nolintlint:
      require-explanation: true
      require-specific: true
    usestdlibvars:
      http-method: false
      http-status-code: false
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/unnest/terraform-provider-unnest

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

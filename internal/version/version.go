// Package version names the build.
package version

// Version is set by the linker in installed and released builds.
var Version = "0.0.0-dev"

// UserAgent identifies this build to a service.
func UserAgent() string { return "terraform-provider-unnest/" + Version }

package acceptance

import (
	"archive/tar"
	"compress/gzip"
	"strings"
	"testing"

	"github.com/unnest/terraform-provider-unnest/internal/emulator/fastly"
)

// FastlyService returns the account's one service, and fails if it has more or none.
func (c *Cloud) FastlyService() fastly.Snapshot {
	c.t.Helper()
	services := c.Fastly.Services()
	if len(services) != 1 {
		c.t.Fatalf("Fastly has %d services, want 1", len(services))
	}
	return services[0]
}

// ComputePackage is a package for Fastly Compute, with this text for its code.
func ComputePackage(t testing.TB, code string) string {
	t.Helper()
	var archive strings.Builder
	zipped := gzip.NewWriter(&archive)
	entries := tar.NewWriter(zipped)
	for _, file := range [][2]string{{"app/fastly.toml", `name = "app"`}, {"app/bin/main.wasm", code}} {
		check(t, entries.WriteHeader(&tar.Header{Name: file[0], Mode: 0o644, Size: int64(len(file[1]))}))
		_, err := entries.Write([]byte(file[1]))
		check(t, err)
	}
	check(t, entries.Close())
	check(t, zipped.Close())
	return archive.String()
}

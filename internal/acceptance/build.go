// Package acceptance runs real Terraform and the built provider against a private emulator.
//
// It uses the binary, not terraform-plugin-testing's in-process server, because the promises under
// test are about processes: signals, aliases, and nothing passing from plan to apply in memory.
package acceptance

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// Root is the repository's directory.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

var (
	builtProvider = sync.OnceValues(func() (string, error) { return build(".", "terraform-provider-unnest") })
	builtCommand  = sync.OnceValues(func() (string, error) { return build("./cmd/unnest", "unnest") })
)

// ProviderPath builds the provider and returns its path.
func ProviderPath(t testing.TB) string { return must(t, builtProvider) }

// CommandPath builds the unnest command and returns its path.
func CommandPath(t testing.TB) string { return must(t, builtCommand) }

func must(t testing.TB, get func() (string, error)) string {
	t.Helper()
	value, err := get()
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// build links a binary once for all test packages, with the race detector if the tests have it.
func build(pkg, name string) (string, error) {
	dir, flags := filepath.Join(Root(), ".build", "test"), []string{"build", "-ldflags=-s -w"}
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		dir, flags = dir+"-race", append(flags, "-race")
	}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()

	path := filepath.Join(dir, name)
	command := exec.CommandContext(context.Background(), "go", append(flags, "-buildvcs=false", "-o", path, pkg)...)
	command.Dir = Root()
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", name, err, output)
	}
	return path, nil
}

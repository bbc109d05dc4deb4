package acceptance

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"testing"
)

// Exchange is one request to a real service, and its reply.
type Exchange struct {
	Method   string            `json:"method"`
	Path     string            `json:"path"`
	Request  json.RawMessage   `json:"request"`
	Status   int               `json:"status"`
	Headers  map[string]string `json:"headers"`
	Response json.RawMessage   `json:"response"`
}

// Recordings reads a service's recorded traffic, by file name. It skips the test if there is none.
func Recordings(t testing.TB, service string) map[string][]Exchange {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(Reference(t, filepath.Join("recordings", service)), "*.json"))
	check(t, err)
	if len(paths) == 0 {
		t.Fatalf("the recordings of %s are empty", service)
	}
	recordings := map[string][]Exchange{}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		check(t, err)
		var file struct {
			Exchanges []Exchange `json:"exchanges"`
		}
		check(t, json.Unmarshal(content, &file))
		recordings[filepath.Base(path)] = file.Exchanges
	}
	return recordings
}

// BodyDifferences compares the shape of a body with a recorded one: the same keys, the same JSON
// types, nulls in the same places and lists of the same length. Under the keys in exact, values
// must be equal too. Each difference reads "PATH: what".
func BodyDifferences(t testing.TB, recorded, emulated []byte, exact ...string) []string {
	t.Helper()
	var want, got any
	if len(recorded) > 0 {
		check(t, json.Unmarshal(recorded, &want))
	}
	if len(emulated) > 0 {
		check(t, json.Unmarshal(emulated, &got))
	}
	return compare("body", "", want, got, exact)
}

func compare(path, key string, want, got any, exact []string) (differences []string) {
	if reflect.TypeOf(want) != reflect.TypeOf(got) {
		return []string{fmt.Sprintf("%s: recorded %T, emulated %T", path, want, got)}
	}
	switch want := want.(type) {
	case map[string]any:
		got := got.(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(want)) {
			if value, ok := got[name]; ok {
				differences = append(differences, compare(path+"."+name, name, want[name], value, exact)...)
			} else {
				differences = append(differences, path+"."+name+": missing")
			}
		}
		for _, name := range slices.Sorted(maps.Keys(got)) {
			if _, ok := want[name]; !ok {
				differences = append(differences, path+"."+name+": extra")
			}
		}
	case []any:
		got := got.([]any)
		if len(want) != len(got) {
			return []string{fmt.Sprintf("%s: recorded %d items, emulated %d", path, len(want), len(got))}
		}
		for i := range want {
			differences = append(differences, compare(path+"[]", key, want[i], got[i], exact)...)
		}
	default:
		if slices.Contains(exact, key) && want != got {
			return []string{fmt.Sprintf("%s: recorded %v, emulated %v", path, want, got)}
		}
	}
	return differences
}

// Deliberate is a known way in which the emulator differs from a recording.
type Deliberate struct {
	// Pattern is a regular expression for differences of the form "FILE#EXCHANGE PATH: what".
	Pattern string
	Reason  string
}

// ExpectOnlyDeliberate fails on a difference that is not listed, and on a listing that is out of date.
func ExpectOnlyDeliberate(t testing.TB, differences []string, deliberate []Deliberate) {
	t.Helper()
	unexplained := slices.Clone(differences)
	for _, known := range deliberate {
		matches := regexp.MustCompile(known.Pattern).MatchString
		if !slices.ContainsFunc(differences, matches) {
			t.Errorf("nothing differs as %q says (%s)", known.Pattern, known.Reason)
		}
		unexplained = slices.DeleteFunc(unexplained, matches)
	}
	for _, difference := range unexplained {
		t.Error(difference)
	}
}

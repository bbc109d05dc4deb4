package fastly

import (
	"testing"

	"github.com/unnest/terraform-provider-unnest/internal/api/fastly"
)

func FuzzMark(f *testing.F) {
	for _, comment := range []string{"", "Release 7", "[unnest draft 9, base 8]", "x [unnest draft 1, base 0]\n", "[unnest draft 99999999999999999999, base 1]", "\xff["} {
		f.Add(comment, uint16(4), uint16(0))
	}
	f.Fuzz(func(t *testing.T, comment string, number, base uint16) {
		if found, ok := parseMark(comment); ok && (found.number < 1 || found.base < 0) {
			t.Errorf("%q gave %+v", comment, found)
		}
		ours := mark{number: int(number) + 1, base: int(base)}
		if found, _ := parseMark(ours.comment(comment)); found != ours {
			t.Errorf("the comment %q turned %+v into %+v", comment, ours, found)
		}
	})
}

func FuzzFingerprint(f *testing.F) {
	for _, name := range []string{"origin", "a/b@3", "WWW.example.com.", "源 1", "backend/x@1", "e\u0301"} {
		f.Add(name, uint16(7))
	}
	f.Fuzz(func(t *testing.T, name string, version uint16) {
		parseFingerprint("service", name)
		for _, childType := range childTypes {
			if childType.kind().Check(name) != nil {
				continue
			}
			id := childType.kind().Child("service", name)
			if found, _ := parseFingerprint("service", fingerprint(id, int(version))); found != id {
				t.Errorf("%s came back as %q", id, found.Name)
			}
		}
	})
}

func TestWhichVersionIsOurDraft(t *testing.T) {
	type versions = []fastly.Version
	active := func(n int) fastly.Version { return fastly.Version{Number: n, Active: true, Locked: true} }
	locked := func(n int) fastly.Version { return fastly.Version{Number: n, Locked: true} }
	marked := func(n, as, base int) fastly.Version {
		return fastly.Version{Number: n, Comment: mark{as, base}.comment("")}
	}
	for name, test := range map[string]struct {
		versions
		base, draft, dead int
	}{
		"new service":          {versions{{Number: 1}}, 0, 0, 0},
		"first draft":          {versions{{Number: 1}, marked(2, 2, 0)}, 0, 2, 0},
		"a clone of ours":      {versions{marked(3, 2, 1), marked(2, 2, 1), active(1)}, 1, 2, 0},
		"deactivated":          {versions{locked(1), locked(2), marked(3, 3, 2)}, 2, 3, 0},
		"rolled back":          {versions{active(1), locked(2), marked(3, 3, 2)}, 1, 0, 3},
		"a later one locked":   {versions{active(1), marked(2, 2, 1), locked(3)}, 1, 0, 2},
		"an older one of ours": {versions{active(1), marked(2, 2, 1), marked(3, 3, 2)}, 1, 0, 3},
	} {
		if st := standingOf(fastly.Service{Versions: test.versions}); st.base != test.base || st.draft != test.draft || st.dead.number != test.dead {
			t.Errorf("%s: base %d, draft %d, dead %d", name, st.base, st.draft, st.dead.number)
		}
	}
}

package fastly_test

import (
	"net/url"
	"strings"
	"testing"

	sdk "github.com/fastly/go-fastly/v16/fastly"

	"github.com/unnest/terraform-provider-unnest/internal/api/fastly"
)

func FuzzChildID(f *testing.F) {
	for _, seed := range []string{
		"", "SU1Z0isxPaozGVKXdv0eY", "SU1Z0isxPaozGVKXdv0eY/origin", " abc/eu/west 1\n", "abc/..", "abc/../x", "abc/%2e%2e", "abc/WWW.Example.com.",
		"abc@3/origin", "abc/e\u0301", "abc/\xff", "abc /源站", "abc/a. .",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, kind := range []*fastly.Kind{fastly.BackendKind, fastly.ServiceDomainKind} {
			id, err := kind.ParseID(text)
			if err != nil {
				continue
			}
			if again, err := kind.ParseID(id.ID()); err != nil || again != id {
				t.Errorf("%q gave %q, and then %q, %v", text, id.ID(), again.ID(), err)
			}
			segments := strings.Split(sdk.ToSafeURL(id.Service.ID(), id.Name), "/")
			if name, _ := url.PathUnescape(segments[len(segments)-1]); len(segments) != 3 || name != id.Name {
				t.Errorf("%q does not stay one segment of a path: %q", id.Name, segments)
			}
		}
	})
}

func FuzzOpaqueID(f *testing.F) {
	for _, seed := range []string{"", "SU1Z0isxPaozGVKXdv0eY", " abc\n", "..", "a/b", "a?b", "abc@3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		service, err := fastly.ParseServiceID(text)
		domain, _ := fastly.ParseDomainID(text)
		if err == nil && (sdk.ToSafeURL(service.ID()) != "/"+strings.TrimSpace(text) || domain.ID() != service.ID()) {
			t.Errorf("%q gave %q and %q", text, service, domain)
		}
	})
}

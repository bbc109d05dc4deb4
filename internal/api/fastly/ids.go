package fastly

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var opaqueID = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

func parseOpaque(text, of string) (string, error) {
	id := strings.TrimSpace(text)
	if !opaqueID.MatchString(id) {
		return "", fmt.Errorf("%q is not the ID of a Fastly %s, which is letters and digits, such as SU1Z0isxPaozGVKXdv0eY", text, of)
	}
	return id, nil
}

// ServiceID identifies a service. Letter case matters.
type ServiceID string

// ParseServiceID ignores surrounding space.
func ParseServiceID(text string) (ServiceID, error) {
	id, err := parseOpaque(text, "service")
	return ServiceID(id), err
}

// ID is for state and import.
func (id ServiceID) ID() string     { return string(id) }
func (id ServiceID) String() string { return "service " + string(id) }

// DomainID identifies a versionless domain.
type DomainID string

// ParseDomainID ignores surrounding space.
func ParseDomainID(text string) (DomainID, error) {
	id, err := parseOpaque(text, "domain")
	return DomainID(id), err
}

// ID is for state and import.
func (id DomainID) ID() string     { return string(id) }
func (id DomainID) String() string { return "domain " + string(id) }

// VersionID identifies one version of a service.
type VersionID struct {
	Service ServiceID
	Number  int
}

func (id VersionID) String() string { return fmt.Sprintf("version %d of %s", id.Number, id.Service) }

// Kind is a type of object that versions hold, each under a name.
type Kind struct {
	// Noun is the kind as Fastly's paths spell it.
	Noun string
	// Canonical gives the one spelling of all those that name the same object.
	Canonical func(name string) string
	Check     func(name string) error
}

// The kinds. Terraform normalizes all text to NFC, so names are compared in that form.
var (
	BackendKind       = &Kind{Noun: "backend", Canonical: norm.NFC.String, Check: checkBackendName}
	ServiceDomainKind = &Kind{Noun: "domain", Canonical: CanonicalHost, Check: CheckHost}
)

// ChildID identifies an object across the versions of its service.
type ChildID struct {
	Service ServiceID
	Kind    *Kind
	// Name is canonical.
	Name string
}

// Child returns the ID of the object with this name, in any spelling.
func (k *Kind) Child(service ServiceID, name string) ChildID {
	return ChildID{Service: service, Kind: k, Name: k.Canonical(name)}
}

// ParseID reads "{service ID}/{name}". The name may have slashes of its own.
func (k *Kind) ParseID(text string) (ChildID, error) {
	first, name, _ := strings.Cut(strings.TrimSpace(text), "/")
	service, err := ParseServiceID(first)
	if err == nil {
		err = k.Check(name)
	}
	if err != nil {
		return ChildID{}, fmt.Errorf("%q is not of the form {service ID}/{%s name}: %w", text, k.Noun, err)
	}
	return k.Child(service, name), nil
}

// ID is for state and import.
func (id ChildID) ID() string { return id.Service.ID() + "/" + id.Name }
func (id ChildID) String() string {
	return fmt.Sprintf("%s %q of %s", id.Kind.Noun, id.Name, id.Service)
}

// CheckName finds fault with the name of a service or a backend.
func CheckName(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("the name is empty")
	case strings.TrimSpace(name) != name:
		return fmt.Errorf("the name %q starts or ends with a space", name)
	case !utf8.ValidString(name), strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("the name %q has a character that cannot be printed", name)
	}
	return nil
}

func checkBackendName(name string) error {
	if name == "." || name == ".." {
		return fmt.Errorf("the name %q cannot be part of a URL, so Fastly could not be asked for it", name)
	}
	return CheckName(name)
}

// CanonicalHost spells a domain name in lower case, without surrounding space or a final dot.
func CanonicalHost(name string) string {
	return norm.NFC.String(strings.ToLower(strings.TrimRight(strings.TrimSpace(name), ".")))
}

// CheckHost finds fault with a domain name. It leaves the finer rules to Fastly.
func CheckHost(name string) error {
	host := CanonicalHost(name)
	if host == "" || !utf8.ValidString(name) || strings.ContainsAny(host, "/:") ||
		strings.ContainsFunc(host, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }) {
		return fmt.Errorf("%q is not a domain name such as www.example.com, with no scheme, port, path or space", name)
	}
	return nil
}

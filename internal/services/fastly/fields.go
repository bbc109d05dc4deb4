package fastly

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/unnest/terraform-provider-unnest/internal/arguments"
)

// field binds an argument to its place in a model, so that one list gives the schema and both conversions.
type field struct {
	name   string
	schema *schema.Schema
	load   func(value any)
	value  func() any
}

func bind[V any](name string, place *V, s *schema.Schema) field {
	return field{name: name, schema: s, load: func(value any) { *place, _ = value.(V) }, value: func() any { return *place }}
}

func flag(name string, place *bool, byDefault bool, description string) field {
	return bind(name, place, arguments.Flag(byDefault, description))
}

func count(name string, place *int, byDefault int, description string) field {
	return bind(name, place, &schema.Schema{
		Type: schema.TypeInt, Optional: true, Default: byDefault, ValidateFunc: validation.IntAtLeast(0),
		Description: fmt.Sprintf("%s Defaults to `%d`.", description, byDefault),
	})
}

// pem is text that is sent as it is, whether or not Fastly keeps its last line end.
func pem(name string, place *string, description string) field {
	return bind(name, place, arguments.Equivalent(&schema.Schema{Optional: true, Description: description}, sameTrimmed))
}

// text is sent without the space around it.
func text(name string, place *string, description string) field {
	f := pem(name, place, description)
	f.load = func(value any) {
		typed, _ := value.(string)
		*place = strings.TrimSpace(typed)
	}
	return f
}

func host(name string, place *string, description string) field {
	f := text(name, place, description)
	arguments.Equivalent(f.schema, func(a, b string) bool { return sameTrimmed(strings.ToLower(a), strings.ToLower(b)) })
	f.schema.ValidateDiagFunc = arguments.Check(func(value string) error {
		if strings.Contains(value, "/") || strings.ContainsFunc(strings.TrimSpace(value), unicode.IsSpace) {
			return fmt.Errorf("%q is not a host such as origin.example.com, with no scheme, path or space", value)
		}
		if f.schema.Required && strings.TrimSpace(value) == "" {
			return fmt.Errorf("%s is empty", name)
		}
		return nil
	})
	return f
}

var tlsVersionPattern = regexp.MustCompile(`^\s*(\d\.\d)?\s*$`)

func tlsVersion(name string, place *string, description string) field {
	f := text(name, place, description)
	f.schema.ValidateDiagFunc = arguments.Check(func(value string) error {
		if !tlsVersionPattern.MatchString(value) {
			return fmt.Errorf(`%q is not a TLS version such as "1.2", in quotes`, value)
		}
		return nil
	})
	return f
}

// leftToFastly is an argument that keeps whatever value Fastly has while it is unset.
func leftToFastly[V any](name string, place **V, kind schema.ValueType, description string) field {
	return field{
		name:   name,
		schema: &schema.Schema{Type: kind, Optional: true, Computed: true, Description: description + " If unset, it stays as Fastly has it."},
		load: func(value any) {
			typed, _ := value.(V)
			*place = &typed
		},
		value: func() any { return *place },
	}
}

func (f field) required() field {
	f.schema.Optional, f.schema.Required = false, true
	return f
}

func (f field) atMost(limit int) field {
	f.schema.ValidateFunc = validation.IntBetween(0, limit)
	return f
}

func sameTrimmed(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }

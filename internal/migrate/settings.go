package migrate

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
)

// setting is an argument, or all blocks of one type as a tuple of objects.
type setting struct {
	name    string
	value   cty.Value
	isBlock bool
}

func text(name, value string) setting { return setting{name: name, value: cty.StringVal(value)} }

func texts(values []string) cty.Value {
	items := make([]cty.Value, len(values))
	for i, value := range values {
		items[i] = cty.StringVal(value)
	}
	return cty.TupleVal(items)
}

// leading are the arguments that say which object it is, in the order that people write them.
var leading = []string{"name", "resource_group_name", "location", "cloud_provider", "region"}

func compareSettings(a, b setting) int {
	rank := func(s setting) int {
		if i := slices.Index(leading, s.name); i >= 0 {
			return i
		}
		if s.isBlock {
			return len(leading) + 1
		}
		return len(leading)
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.name, b.name))
}

// carry returns the attributes that are arguments of ours and differ from our defaults. Our schema
// decides, and it has no secret, so none can reach the output.
func carry(from attributes, ours map[string]*schema.Schema) ([]setting, error) {
	var settings []setting
	for _, name := range slices.Sorted(maps.Keys(ours)) {
		argument := ours[name]
		if isEmpty(from[name]) || !argument.Optional && !argument.Required {
			continue
		}
		value, err := decode(from, name, argument)
		if err != nil {
			return nil, err
		}
		if _, isBlock := argument.Elem.(*schema.Resource); !value.IsNull() {
			settings = append(settings, setting{name, value, isBlock})
		}
	}
	return settings, nil
}

// decode returns null for a value that need not be written.
func decode(from attributes, name string, argument *schema.Schema) (cty.Value, error) {
	if block, isBlock := argument.Elem.(*schema.Resource); isBlock {
		return decodeBlocks(from, name, block.Schema)
	}
	switch argument.Type {
	case schema.TypeString:
		return decodeScalar(from, name, argument, cty.StringVal)
	case schema.TypeBool:
		return decodeScalar(from, name, argument, cty.BoolVal)
	case schema.TypeInt:
		return decodeScalar(from, name, argument, func(n int) cty.Value { return cty.NumberIntVal(int64(n)) })
	case schema.TypeMap:
		var entries map[string]string
		err := from.get(name, &entries)
		values := make(map[string]cty.Value, len(entries))
		for entry, value := range entries {
			values[entry] = cty.StringVal(value)
		}
		return cty.ObjectVal(values), err
	default:
		var items []string
		err := from.get(name, &items)
		return texts(items), err
	}
}

func decodeScalar[T comparable](from attributes, name string, argument *schema.Schema, convert func(T) cty.Value) (cty.Value, error) {
	var value T
	if err := from.get(name, &value); err != nil {
		return null, err
	}
	// State has 0 for a number that does not apply, whatever its default. False is a choice.
	if !argument.Required && (argument.Default == value || any(value) == 0) {
		return null, nil
	}
	return convert(value), nil
}

func decodeBlocks(from attributes, name string, ours map[string]*schema.Schema) (cty.Value, error) {
	var blocks []attributes
	if err := from.get(name, &blocks); err != nil {
		return null, err
	}
	var objects []cty.Value
	for _, block := range blocks {
		settings, err := carry(block, ours)
		if err != nil {
			return null, err
		}
		values := map[string]cty.Value{}
		for _, each := range settings {
			values[each.name] = each.value
		}
		for nested, argument := range ours {
			if _, has := values[nested]; !has && argument.Required && argument.Type == schema.TypeList {
				values[nested] = cty.EmptyTupleVal
			}
		}
		if len(values) > 0 {
			objects = append(objects, cty.ObjectVal(values))
		}
	}
	if len(objects) == 0 {
		return null, nil
	}
	return cty.TupleVal(objects), nil
}

var null = cty.NullVal(cty.DynamicPseudoType)

// takeTimeouts carries the timeouts block, which state keeps as one object.
func takeTimeouts(from attributes) ([]setting, error) {
	if isEmpty(from["timeouts"]) {
		return nil, nil
	}
	defer delete(from, "timeouts")
	duration := &schema.Schema{Type: schema.TypeString, Optional: true}
	block := &schema.Resource{Schema: map[string]*schema.Schema{"create": duration, "read": duration, "update": duration, "delete": duration}}
	from.set("timeouts", []any{from["timeouts"]})
	return carry(from, map[string]*schema.Schema{"timeouts": {Type: schema.TypeList, Optional: true, Elem: block}})
}

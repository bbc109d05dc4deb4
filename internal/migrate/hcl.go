package migrate

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// sections collects blocks by the modules that they go into, in order of first use.
type sections struct {
	headings []string
	files    map[string]*hclwrite.File
}

func (s *sections) into(modules ...string) *hclwrite.Body {
	heading := "Into " + describeModule(modules[0])
	if len(modules) > 1 {
		heading = "Into each of " + strings.Join(modules, ", ") + "; once, where they share a source"
	}
	if s.files[heading] == nil {
		s.headings, s.files[heading] = append(s.headings, heading), hclwrite.NewEmptyFile()
	}
	return s.files[heading].Body()
}

func describeModule(module string) string {
	if module == "" {
		return "the root module"
	}
	return module
}

func (m *migration) hcl() []byte {
	all := &sections{files: map[string]*hclwrite.File{}}
	// Terraform takes import blocks in the root module alone.
	root := all.into("")
	if calls := m.labelledCalls(); len(calls) > 0 {
		modules := make([]string, len(calls))
		for i, call := range calls {
			modules[i] = call.config()
		}
		variable := appendBlock(all.into(modules...), "variable", instanceVariable)
		variable.SetAttributeValue("description", cty.StringVal("Which instance of the module this is. It picks the row of the unnest tables."))
		variable.SetAttributeRaw("type", expression("string"))
	}
	for _, d := range m.declarations {
		d.write(all.into(d.modules...))
		for _, each := range d.instances {
			block := appendBlock(root, "import")
			block.SetAttributeRaw("to", expression(each.module.prefix()+d.block()+each.key.String()))
			block.SetAttributeValue("id", cty.StringVal(each.importID))
		}
	}
	for _, g := range m.groups {
		if !g.taken {
			continue
		}
		for _, address := range g.addresses() {
			block := appendBlock(root, "removed")
			block.SetAttributeRaw("from", expression(address))
			appendBlock(block, "lifecycle").SetAttributeValue("destroy", cty.False)
		}
	}

	var out bytes.Buffer
	for _, heading := range all.headings {
		if len(all.headings) > 1 {
			fmt.Fprintf(&out, "\n# ---- %s ----\n", heading)
		}
		out.Write(all.files[heading].Bytes())
	}
	return hclwrite.Format(bytes.TrimLeft(out.Bytes(), "\n"))
}

// appendBlock sets a block off from what stands before it.
func appendBlock(body *hclwrite.Body, kind string, labels ...string) *hclwrite.Body {
	body.AppendNewline()
	return body.AppendNewBlock(kind, labels).Body()
}

// expression is for source text made of names and quoted keys, never of a user's bare text.
func expression(source string) hclwrite.Tokens {
	return hclwrite.Tokens{{Type: hclsyntax.TokenIdent, Bytes: []byte(source)}}
}

// literal is hclwrite.TokensForValue, but for an object whose first key is "for", which that leaves
// bare and HCL then takes for the start of a loop.
func literal(value cty.Value) hclwrite.Tokens {
	switch {
	case value.IsNull() || value.Type().IsPrimitiveType():
		return hclwrite.TokensForValue(value)
	case value.Type().IsTupleType():
		var items []hclwrite.Tokens
		for _, item := range value.AsValueSlice() {
			items = append(items, literal(item))
		}
		return hclwrite.TokensForTuple(items)
	}
	var entries []hclwrite.ObjectAttrTokens
	for name, item := range value.Elements() {
		entry := hclwrite.ObjectAttrTokens{Name: hclwrite.TokensForValue(name), Value: literal(item)}
		if bare := name.AsString(); bare != "for" && hclsyntax.ValidIdentifier(bare) {
			entry.Name = hclwrite.TokensForIdentifier(bare)
		}
		entries = append(entries, entry)
	}
	return hclwrite.TokensForObject(entries)
}

package migrate

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// instanceVariable tells a module which of its instances it is, which Terraform does not.
const instanceVariable = "unnest_instance"

// declaration is one resource block of ours. What its instances have in common is written in the
// block, and the rest in a table among the locals.
type declaration struct {
	resourceType, name, alias string
	modules                   []string
	repetition                repetition
	perModule                 bool
	// link is set for a child, and names the argument that refers to parentBlock.
	link, parentBlock string
	ignored           []string
	instances         []instance
}

type instance struct {
	module         modulePath
	key, parentKey key
	importID       string
	settings       []setting
}

func (d *declaration) block() string { return d.resourceType + "." + d.name }

// closeGaps turns count into for_each if state lacks an index, which count would then create.
func (d *declaration) closeGaps() {
	if d.repetition != counted {
		return
	}
	slices.SortStableFunc(d.instances, func(a, b instance) int { return a.key.index - b.key.index })
	next := map[string]int{}
	for _, each := range d.instances {
		if each.key.index != next[each.module.label()] {
			d.repetition = keyed
		}
		next[each.module.label()]++
	}
	for i := range d.instances {
		if d.repetition == keyed {
			d.instances[i].key = key{repetition: keyed, name: d.instances[i].key.text()}
		}
	}
}

func (i instance) value(name string) cty.Value {
	for _, each := range i.settings {
		if each.name == name {
			return each.value
		}
	}
	return null
}

// column is a setting across all instances. If it does not vary, value is what they all have.
type column struct {
	setting
	varies bool
	// nested are the arguments that its blocks have in any instance.
	nested []string
}

func (d *declaration) columns() []column {
	all := map[string]setting{}
	for _, each := range d.instances {
		for _, s := range each.settings {
			all[s.name] = s
		}
	}
	var columns []column
	for _, s := range slices.SortedFunc(maps.Values(all), compareSettings) {
		// What tells instances apart belongs in the table, even while they happen to agree on it.
		identifies := s.name == "name" || d.link != "" && slices.Contains(leading, s.name)
		c, nested := column{setting: s, varies: d.repeated() && identifies}, map[string]cty.Type{}
		for _, each := range d.instances {
			value := each.value(s.name)
			if c.varies = c.varies || !value.RawEquals(s.value); s.isBlock && !value.IsNull() {
				for _, block := range value.AsValueSlice() {
					maps.Copy(nested, block.Type().AttributeTypes())
				}
			}
		}
		c.nested = slices.Sorted(maps.Keys(nested))
		columns = append(columns, c)
	}
	return columns
}

func (d *declaration) repeated() bool { return d.repetition != once || d.perModule }

func (d *declaration) write(into *hclwrite.Body) {
	columns := d.columns()
	local := strings.TrimPrefix(d.resourceType, "unnest_") + "_" + d.name
	if d.repeated() {
		appendBlock(into, "locals").SetAttributeRaw("unnest_"+local, literal(d.table(columns)))
	}
	body := appendBlock(into, "resource", d.resourceType, d.name)
	row := d.writeMetaArguments(body, "local.unnest_"+local)
	if d.link != "" {
		parent := d.parentBlock
		if d.instances[0].parentKey.repetition != once {
			parent += "[" + row + ".parent]"
		}
		body.SetAttributeRaw(d.link, expression(parent+".id"))
	}
	for _, c := range columns {
		c.write(body, row)
	}
	if len(d.ignored) > 0 {
		appendBlock(body, "lifecycle").SetAttributeRaw("ignore_changes", expression("["+strings.Join(d.ignored, ", ")+"]"))
	}
}

// writeMetaArguments returns the expression for an instance's row of the table.
func (d *declaration) writeMetaArguments(body *hclwrite.Body, rows string) (row string) {
	if d.perModule {
		rows += "[var." + instanceVariable + "]"
		// An instance of the module may have none of these.
		if none, repeats := map[repetition]string{counted: "[]", keyed: "{}"}[d.repetition]; repeats {
			rows = "try(" + rows + ", " + none + ")"
		}
	}
	switch row = rows; d.repetition {
	case counted:
		body.SetAttributeRaw("count", expression("length("+rows+")"))
		row += "[count.index]"
	case keyed:
		body.SetAttributeRaw("for_each", expression(rows))
		row = "each.value"
	}
	if d.alias != "" {
		body.SetAttributeRaw("provider", expression("unnest."+d.alias))
	}
	if len(body.Attributes()) > 0 {
		body.AppendNewline()
	}
	return row
}

func (c column) write(body *hclwrite.Body, row string) {
	switch {
	case c.isBlock && c.varies:
		dynamic := appendBlock(body, "dynamic", c.name)
		dynamic.SetAttributeRaw("for_each", expression(row+"."+c.name))
		content := dynamic.AppendNewBlock("content", nil).Body()
		for _, name := range c.nested {
			content.SetAttributeRaw(name, expression(c.name+".value."+name))
		}
	case c.isBlock:
		for _, block := range c.value.AsValueSlice() {
			nested := appendBlock(body, c.name)
			for _, name := range c.nested {
				if block.Type().HasAttribute(name) {
					nested.SetAttributeRaw(name, literal(block.GetAttr(name)))
				}
			}
		}
	case c.varies:
		body.SetAttributeRaw(c.name, expression(row+"."+c.name))
	default:
		body.SetAttributeRaw(c.name, literal(c.value))
	}
}

// table holds a row for each instance: by module instance, if need be, and then by its own key.
func (d *declaration) table(columns []column) cty.Value {
	byModule := map[string][]instance{}
	for _, each := range d.instances {
		byModule[each.module.label()] = append(byModule[each.module.label()], each)
	}
	tables := map[string]cty.Value{}
	for label, instances := range byModule {
		inOrder, byKey := make([]cty.Value, len(instances)), map[string]cty.Value{}
		for i, each := range instances {
			inOrder[i] = each.row(columns)
			byKey[each.key.name] = inOrder[i]
		}
		tables[label] = map[repetition]cty.Value{once: inOrder[0], counted: cty.TupleVal(inOrder), keyed: cty.ObjectVal(byKey)}[d.repetition]
	}
	if d.perModule {
		return cty.ObjectVal(tables)
	}
	return tables[d.instances[0].module.label()]
}

// row has every varying column, and every argument of its blocks, with null where there is no value.
func (i instance) row(columns []column) cty.Value {
	cells := map[string]cty.Value{}
	if i.parentKey.repetition != once {
		cells["parent"] = i.parentKey.value()
	}
	for _, c := range columns {
		if !c.varies {
			continue
		}
		if cells[c.name] = i.value(c.name); c.isBlock {
			cells[c.name] = filledBlocks(cells[c.name], c.nested)
		}
	}
	return cty.ObjectVal(cells)
}

func filledBlocks(blocks cty.Value, arguments []string) cty.Value {
	if blocks.IsNull() {
		return cty.EmptyTupleVal
	}
	var filled []cty.Value
	for _, block := range blocks.AsValueSlice() {
		values := map[string]cty.Value{}
		for _, name := range arguments {
			values[name] = null
		}
		maps.Copy(values, block.AsValueMap())
		filled = append(filled, cty.ObjectVal(values))
	}
	return cty.TupleVal(filled)
}

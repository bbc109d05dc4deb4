package migrate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/unnest/terraform-provider-unnest/internal/provider"
)

// step is one thing for the user to do, and the places to do it. A step with no place is left out.
type step struct {
	what   string
	places []string
}

func (m *migration) steps() string {
	imports := 0
	for _, d := range m.declarations {
		imports += len(d.instances)
	}
	all := slices.Concat(m.placementSteps(), m.providerSteps(), m.keepingSteps(), m.takingSteps(), []step{{
		`Run "terraform init" and "terraform plan". Apply only if the plan ends with:`,
		[]string{fmt.Sprintf("%d to import, 0 to add, 0 to change, 0 to destroy", imports)},
	}})

	var out strings.Builder
	out.WriteString("Nothing has been changed. To move over:\n")
	for i, each := range slices.DeleteFunc(all, func(s step) bool { return len(s.places) == 0 }) {
		fmt.Fprintf(&out, "\n%d. %s\n", i+1, strings.ReplaceAll(each.what, "\n", "\n   "))
		for _, place := range each.places {
			fmt.Fprintf(&out, "     %s\n", strings.ReplaceAll(place, "\n", "\n       "))
		}
	}
	return out.String()
}

func (m *migration) placementSteps() []step {
	blocks := map[string][]string{"": {"the import blocks"}}
	if len(m.successors) > 0 {
		blocks[""] = []string{"the import and removed blocks"}
	}
	var arguments []string
	for _, call := range m.labelledCalls() {
		blocks[call.config()] = []string{"var." + instanceVariable}
		arguments = append(arguments, fmt.Sprintf("%s: %s = %s", call.config(), instanceVariable, call.labelExpression()))
	}
	for _, d := range m.declarations {
		for _, module := range d.modules {
			blocks[module] = append(blocks[module], d.block())
		}
	}
	var placed, requiring []string
	for _, module := range slices.Sorted(maps.Keys(blocks)) {
		placed = append(placed, describeModule(module)+": "+strings.Join(blocks[module], ", "))
		requiring = append(requiring, describeModule(module))
	}
	if len(blocks) == 1 {
		placed = []string{"the root module: all of them"}
	}
	return []step{
		{"Put the blocks, each with its locals, into these modules:", placed},
		{"Add an argument to each of these module calls, so that an instance finds its own values:", arguments},
		{fmt.Sprintf("Add unnest = { source = %q } to required_providers in:", provider.Address), requiring},
	}
}

func (m *migration) providerSteps() []step {
	blocks, handovers := map[string]bool{}, map[string]bool{}
	for _, g := range m.groups {
		for _, p := range g.parents {
			theirs, ours := p.provider.reference(g.source.provider), p.provider.reference("unnest")
			block := `provider "unnest"`
			if p.provider.alias != "" {
				block += fmt.Sprintf(" with alias = %q", p.provider.alias)
			}
			blocks[fmt.Sprintf("%s: %s, set up like %s\n%s", describeModule(p.provider.module), block, theirs, g.source.signIn)] = true
			switch module := p.module.config(); {
			case module == p.provider.module || p.provider.alias == "":
			case g.alias == "":
				handovers[fmt.Sprintf("%s: unnest = %s, beside %s", module, ours, theirs)] = true
			default:
				handovers[fmt.Sprintf("%s: %s = %[2]s, beside %s; list it in the module's configuration_aliases", module, ours, theirs)] = true
			}
		}
	}
	what := "Add these provider blocks. One that is listed twice serves both purposes."
	if !m.state.knowsAliases {
		what += "\nThis input does not record provider aliases. If you use any, run this on the output of \"terraform state pull\"."
	}
	return []step{
		{what, slices.Sorted(maps.Keys(blocks))},
		{"Hand our provider to these modules, in the providers argument of their calls:", slices.Sorted(maps.Keys(handovers))},
	}
}

func (m *migration) keepingSteps() []step {
	var tainted []string
	kept := map[string][]string{}
	for _, g := range m.groups {
		if g.taken {
			continue
		}
		kept[g.resourceType] = append(kept[g.resourceType], g.addresses()...)
		for _, p := range g.parents {
			if p.tainted {
				tainted = append(tainted, p.address())
			}
		}
	}
	var steps []step
	for _, resourceType := range slices.Sorted(maps.Keys(kept)) {
		from := sources[resourceType]
		steps = append(steps, step{
			fmt.Sprintf("Add lifecycle { ignore_changes = [%s] } to these resources. Without it, %s.", from.nested, from.harm), kept[resourceType],
		})
	}
	return append(steps, step{`Run "terraform untaint" on these, or the next apply destroys them with all their children:`, tainted})
}

func (m *migration) takingSteps() []step {
	dependents := m.dependents()
	var deleted, references, unmanaged, withheld []string
	what := "Delete these resource blocks, but keep their provider until you have applied. The removed blocks\nforget them and destroy nothing."
	for _, g := range m.groups {
		if !g.taken {
			continue
		}
		if why := g.source.whyTaken; why != "" && !strings.Contains(what, why) {
			what += "\n" + why
		}
		moved, lost := g.sortLacking()
		for _, address := range g.addresses() {
			successor := strings.TrimSuffix(address, g.resourceType+"."+g.name) + m.successors[g]
			lines := append([]string{address + " becomes " + successor}, moved...)
			if users := dependents[address]; len(users) > 0 {
				lines = append(lines, "state shows these to depend on it: "+strings.Join(slices.Sorted(maps.Keys(users)), ", "))
			}
			deleted, references = append(deleted, address), append(references, strings.Join(lines, "\n"))
			if len(lost) > 0 {
				unmanaged = append(unmanaged, address+": "+strings.Join(lost, ", "))
			}
			if arguments := g.distinct(func(p parent) []string { return p.withheld }); len(arguments) > 0 {
				withheld = append(withheld, successor+": "+strings.Join(arguments, ", "))
			}
		}
	}
	for _, o := range m.state.objects {
		if _, known := sources[o.resourceType]; known && o.deposed {
			unmanaged = append(unmanaged, o.address()+": a deposed object, left from a replacement; apply first, to let its provider delete it")
		}
	}
	return []step{
		{what, deleted},
		{"Change every reference, also in outputs, locals and depends_on:", references},
		{"Check that you can do without these, which will no longer be managed. The service keeps them as they are.", unmanaged},
		{"State marks these arguments as sensitive, so they are left out and ignored. After the apply, copy their\nexpressions from the old blocks and remove ignore_changes:", withheld},
	}
}

// sortLacking tells the attributes that are now found elsewhere from those that are lost.
func (g *group) sortLacking() (moved, lost []string) {
	bySuccessor := map[string][]string{}
	for _, attribute := range g.distinct(func(p parent) []string { return p.lacking }) {
		successor := g.source.successor(attribute)
		bySuccessor[successor] = append(bySuccessor[successor], attribute)
	}
	for _, successor := range slices.Sorted(maps.Keys(bySuccessor)) {
		if successor != "" {
			moved = append(moved, fmt.Sprintf("use %s for %s", successor, strings.Join(bySuccessor[successor], ", ")))
		}
	}
	return moved, bySuccessor[""]
}

// dependents maps the address of a block to those of the blocks that depend on it.
func (m *migration) dependents() map[string]map[string]bool {
	dependents := map[string]map[string]bool{}
	for _, o := range m.state.objects {
		for _, dependency := range o.dependencies {
			if dependents[dependency] == nil {
				dependents[dependency] = map[string]bool{}
			}
			dependents[dependency][o.module.within(o.block())] = true
		}
	}
	return dependents
}

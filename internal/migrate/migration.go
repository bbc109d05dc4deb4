package migrate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// migration is the resource blocks of ours that stand for the groups of a state.
type migration struct {
	state        state
	groups       []*group
	declarations []*declaration

	// managed holds the IDs, in lower case, of what is ours already.
	managed map[string]bool
	// declared holds the addresses of our blocks, old and new.
	declared map[string]bool
	// successors holds the block of ours that replaces each group that is taken.
	successors map[*group]string
}

func newMigration(read state, groups []*group) *migration {
	m := &migration{state: read, managed: map[string]bool{}, declared: map[string]bool{}, successors: map[*group]string{}}
	for _, o := range read.objects {
		var values struct {
			ID string `json:"id"`
		}
		if strings.HasPrefix(o.resourceType, "unnest_") && json.Unmarshal(o.attributes, &values) == nil {
			m.managed[strings.ToLower(values.ID)], m.declared[o.module.within(o.block())] = true, true
		}
	}
	// Parents choose their names first, so that they keep them.
	parents := map[*group]*declaration{}
	for _, g := range groups {
		if g.taken {
			parents[g] = m.parentOf(g)
		}
	}
	for _, g := range groups {
		before, parentBlock := len(m.declarations), g.resourceType+"."+g.name
		if g.taken {
			parentBlock = parents[g].block()
			m.declarations, m.successors[g] = append(m.declarations, parents[g]), parentBlock
		}
		if m.declareChildren(g, parentBlock); len(m.declarations) > before {
			m.groups = append(m.groups, g)
		}
	}
	return m
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

// declare starts a block under a name that none of the group's modules has yet.
func (m *migration) declare(g *group, resourceType, wanted string, repeated repetition) *declaration {
	d := &declaration{resourceType: resourceType, name: wanted, repetition: repeated, alias: g.alias, modules: g.modules(), perModule: g.perModule()}
	address := func(module string) string { return strings.TrimPrefix(module+"."+d.block(), ".") }
	for n := 2; slices.ContainsFunc(d.modules, func(module string) bool { return m.declared[address(module)] }); n++ {
		d.name = fmt.Sprintf("%s_%d", wanted, n)
	}
	for _, module := range d.modules {
		m.declared[address(module)] = true
	}
	return d
}

func (m *migration) parentOf(g *group) *declaration {
	d := m.declare(g, g.source.parentType, g.name, g.repetition)
	d.ignored = g.distinct(func(p parent) []string { return p.withheld })
	for _, p := range g.parents {
		d.instances = append(d.instances, instance{module: p.module, key: p.key, importID: p.id, settings: p.settings})
	}
	d.closeGaps()
	return d
}

// declareChildren gives each child of a lone parent a block, and those of a repeated one a block for each type.
func (m *migration) declareChildren(g *group, parentBlock string) {
	repeated := g.repetition != once || g.perModule()
	byType := map[string]*declaration{}
	for _, p := range g.parents {
		for _, c := range p.children {
			if m.managed[strings.ToLower(c.importID)] {
				continue
			}
			each := instance{module: p.module, parentKey: p.key, importID: c.importID, settings: c.settings}
			d := byType[c.resourceType]
			switch {
			case !repeated:
				d = m.declare(g, c.resourceType, g.name+"_"+notInName.ReplaceAllString(c.name, "_"), once)
			case d == nil:
				d = m.declare(g, c.resourceType, g.name, keyed)
				byType[c.resourceType] = d
			}
			if repeated {
				each.key = key{repetition: keyed, name: c.name}
				if p.key.repetition != once {
					each.key.name = p.key.text() + "/" + c.name
				}
			}
			if d.instances = append(d.instances, each); len(d.instances) == 1 {
				d.link, d.parentBlock = g.source.link, parentBlock
				m.declarations = append(m.declarations, d)
			}
		}
	}
}

// labelledCalls returns the module calls that must pass instanceVariable, outermost first.
func (m *migration) labelledCalls() []modulePath {
	var calls []modulePath
	seen := map[string]bool{}
	for _, g := range m.groups {
		if !g.perModule() {
			continue
		}
		for _, p := range g.parents {
			for depth := range p.module {
				if path := p.module[:depth+1]; !seen[path.config()] {
					seen[path.config()], calls = true, append(calls, path)
				}
			}
		}
	}
	slices.SortFunc(calls, func(a, b modulePath) int { return cmp.Compare(a.config(), b.config()) })
	return calls
}

package migrate

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/provider"
)

// parent is an object of the other provider, in our terms.
type parent struct {
	object
	id       string
	settings []setting
	children []child
	// withheld are our arguments whose values state marks as sensitive.
	withheld []string
	// lacking are its attributes that have a value and that our parent does not have.
	lacking []string
}

// groupKey tells resource blocks apart. It has no module: state does not say whether two module
// calls share a source, so blocks that look alike get one translation that serves them all.
type groupKey struct {
	resourceType, name string
	inRoot             bool
	repetition         repetition
	// alias is the provider alias that the block names, if any.
	alias string
}

// group is the instances of one resource block of the other provider.
type group struct {
	groupKey
	source  source
	taken   bool
	parents []parent
}

func groupsOf(read state, options Options) ([]*group, error) {
	ours := provider.New().ResourcesMap
	objects := slices.DeleteFunc(slices.Clone(read.objects), func(o object) bool {
		_, known := sources[o.resourceType]
		return !known || o.deposed
	})
	mixed := modulesWithSeveralProviders(objects)

	var groups []*group
	byKey := map[groupKey]*group{}
	for _, o := range objects {
		from := sources[o.resourceType]
		translated, err := translate(o, from, ours[from.parentType].Schema)
		if err != nil {
			return nil, fmt.Errorf("cannot migrate %s: %w", o.address(), err)
		}
		key := groupKey{resourceType: o.resourceType, name: o.name, inRoot: len(o.module) == 0, repetition: o.key.repetition}
		// A module that is handed one provider knows it as its default, whatever its alias outside.
		if module := o.module.config(); module == o.provider.module || mixed[module] {
			key.alias = o.provider.alias
		}
		if byKey[key] == nil {
			byKey[key] = &group{groupKey: key, source: from, taken: options.TakeParents || from.whyTaken != ""}
			groups = append(groups, byKey[key])
		}
		byKey[key].parents = append(byKey[key].parents, translated)
	}
	return groups, nil
}

func modulesWithSeveralProviders(objects []object) map[string]bool {
	first, several := map[string]providerConfig{}, map[string]bool{}
	for _, o := range objects {
		module := o.module.config()
		if seen, ok := first[module]; !ok {
			first[module] = o.provider
		} else if seen != o.provider {
			several[module] = true
		}
	}
	return several
}

func translate(o object, from source, ours map[string]*schema.Schema) (parent, error) {
	p := parent{object: o}
	var values attributes
	if json.Unmarshal(o.attributes, &values) != nil || values.take("id", &p.id) != nil || p.id == "" {
		return p, errors.New("state has no id for it")
	}
	var err error
	if p.children, err = from.split(p.id, values); err != nil {
		return p, err
	}
	slices.SortStableFunc(p.children, func(a, b child) int { return cmp.Compare(a.name, b.name) })

	timeouts, err := takeTimeouts(values)
	if err != nil {
		return p, err
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		switch argument := ours[name]; {
		case isEmpty(values[name]):
		case argument == nil:
			p.lacking = append(p.lacking, name)
		case argument.Optional && slices.Contains(o.sensitive, name):
			p.withheld = append(p.withheld, name)
			delete(values, name)
		}
	}
	p.settings, err = carry(values, ours)
	p.settings = append(p.settings, timeouts...)
	return p, err
}

// distinct returns the sorted texts that the parents yield, each once.
func (g *group) distinct(of func(parent) []string) []string {
	seen := map[string]bool{}
	for _, p := range g.parents {
		for _, text := range of(p) {
			seen[text] = true
		}
	}
	return slices.Sorted(maps.Keys(seen))
}

// modules names the modules that have the block.
func (g *group) modules() []string {
	return g.distinct(func(p parent) []string { return []string{p.module.config()} })
}

// addresses names the block in each of those modules.
func (g *group) addresses() []string {
	return g.distinct(func(p parent) []string { return []string{p.module.within(p.block())} })
}

// perModule reports whether the block may serve several instances of a module.
func (g *group) perModule() bool {
	repeated := func(call moduleCall) bool { return call.key.repetition != once }
	return len(g.modules()) > 1 || slices.ContainsFunc(g.parents[0].module, repeated)
}

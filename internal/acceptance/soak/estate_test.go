package soak_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// A kind is one service, as the test sees it: a parent with a name and a label, and children in slots.
type kind struct {
	// name is that of its module in testdata/main.tf.
	name string
	// slots are the configuration's, and the stray slot is that of outside edits.
	slots []string
	stray string
	// values are what a child in a slot may be.
	values func(slot string) []string
	// paths match the requests to the service.
	paths []string
}

var (
	locations = []string{"eastus", "eastus2", "westus2", "northeurope"}

	store = &kind{
		name: "store", slots: locations, stray: "southeastasia", paths: []string{"*/Microsoft.AppConfiguration/*", "*/replicas*"},
		values: func(location string) []string { return []string{location + "a", location + "b"} },
	}
	account = &kind{
		name: "account", slots: locations, stray: "southeastasia", paths: []string{"*/Microsoft.DocumentDB/*", "*/databaseAccounts/*"},
		values: func(string) []string { return []string{"false", "true"} },
	}
	database = &kind{
		name: "database", slots: []string{"us-east4", "us-west1", "europe-west1"}, stray: "asia-south1", paths: []string{"/v2/*", "*/datacenters*"},
		values: func(string) []string { return []string{"present"} },
	}
	service = &kind{
		name: "service", slots: []string{"origin1", "origin2", "origin3", "classic.example.com", "versionless.example.com"}, stray: "theirs",
		paths:  []string{"/service*", "/service*", "*/backend*", "*/activate", "/domain-management/*"},
		values: func(string) []string { return []string{"80", "443", "8080"} },
	}
	kinds = []*kind{store, account, database, service}
)

func kindNamed(name string) *kind {
	return kinds[slices.IndexFunc(kinds, func(k *kind) bool { return k.name == name })]
}

// A parent is absent if it has no name.
type parent struct {
	Name     string            `json:"name"`
	Label    string            `json:"label"`
	Children map[string]string `json:"children"`
	// Order is the wish for the failover order of an account's other regions.
	Order []string `json:"order"`
}

// An estate is a configuration, by the names of the kinds.
type estate map[string]parent

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func chance(random *rand.Rand, percent int) bool { return random.IntN(100) < percent }

// next is a random edit of the configuration.
func (e estate) next(random *rand.Rand, step int) estate {
	edited := estate{}
	for _, k := range kinds {
		p := e[k.name]
		switch {
		case k == service && p.Name == "" && chance(random, 85):
			p.Name = "shop" // Fastly renames in place, and the test knows an object by its name
		case k != service && (p.Name == "" && chance(random, 85) || chance(random, 8)):
			p.Name = fmt.Sprintf("shop-%d", step)
		case chance(random, 8):
			p.Name = ""
		}
		if k != database && (p.Label == "" || chance(random, 30)) {
			p.Label = pick(random, "red", "green", "blue")
		}
		children := map[string]string{}
		for _, slot := range k.slots {
			value := p.Children[slot]
			if chance(random, 45) {
				value = pick(random, append(k.values(slot), "")...)
			}
			if value != "" {
				children[slot] = value
			}
		}
		p.Children, p.Order = children, nil
		if k == account && len(children) > 1 && chance(random, 60) {
			p.Order = slices.Sorted(maps.Keys(children))
			random.Shuffle(len(p.Order), func(i, j int) { p.Order[i], p.Order[j] = p.Order[j], p.Order[i] })
		}
		edited[k.name] = p
	}
	return edited
}

// An object is a parent, or the child in one of its slots.
type object struct {
	kind         *kind
	parent, slot string
}

func (o object) String() string { return strings.TrimSuffix(o.kind.name+" "+o.parent+" "+o.slot, " ") }

// An inventory gives each object's value, which for a parent is its label.
type inventory map[object]string

func (e estate) inventory() inventory {
	all := inventory{}
	for _, k := range kinds {
		if p := e[k.name]; p.Name != "" {
			all[object{k, p.Name, ""}] = p.Label
			for slot, value := range p.Children {
				all[object{k, p.Name, slot}] = value
			}
		}
	}
	return all
}

func (i inventory) where(keep func(object) bool) inventory {
	kept := maps.Clone(i)
	maps.DeleteFunc(kept, func(o object, _ string) bool { return !keep(o) })
	return kept
}

func (i inventory) has(o object) bool {
	_, found := i[o]
	return found
}

// differences describes how the inventory departs from want.
func (i inventory) differences(want inventory) (lines []string) {
	for o, value := range i {
		if wanted, ok := want[o]; !ok {
			lines = append(lines, fmt.Sprintf("nothing accounts for %s", o))
		} else if value != wanted {
			lines = append(lines, fmt.Sprintf("%s is %q, want %q", o, value, wanted))
		}
	}
	for o := range want {
		if !i.has(o) {
			lines = append(lines, fmt.Sprintf("%s is missing", o))
		}
	}
	slices.Sort(lines)
	return lines
}

package fastly

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/unnest/terraform-provider-unnest/internal/api/fastly"
)

// standing is what a service's versions mean to us. A number is 0 where there is no such version.
type standing struct {
	fastly.Service
	active int
	// base is what a draft starts from: the active version, else the highest locked one.
	base int
	// draft is the highest version with our mark, if it is unlocked, stands on base, and no higher one is locked.
	draft int
	// dead is that version's mark if it is unlocked, but others have moved on without it.
	dead mark
	// owed holds what the dead draft deleted and base still has. Those children have left the state,
	// so unless the next draft deletes them again, nothing will.
	owed inventory
}

func standingOf(service fastly.Service) standing {
	st := standing{Service: service}
	var highestLocked int
	var ours mark
	for _, v := range service.Versions {
		if v.Active {
			st.active = max(st.active, v.Number)
		}
		if v.Locked {
			highestLocked = max(highestLocked, v.Number)
		}
		if m, marked := parseMark(v.Comment); marked && m.number == v.Number && m.number > ours.number {
			ours = m
		}
	}
	if st.base = st.active; st.base == 0 {
		st.base = highestLocked
	}
	switch {
	case ours.number == 0, st.version(ours.number).Locked:
	case ours.base == st.base && ours.number > highestLocked:
		st.draft = ours.number
	default:
		st.dead = ours
	}
	return st
}

// version is the zero Version if the service does not list that number.
func (st standing) version(number int) fastly.Version {
	if at := slices.IndexFunc(st.Versions, func(v fastly.Version) bool { return v.Number == number }); at >= 0 {
		return st.Versions[at]
	}
	return fastly.Version{}
}

func (st standing) at(number int) fastly.VersionID {
	return fastly.VersionID{Service: st.ID, Number: number}
}

// shown is the version that children read.
func (st standing) shown() fastly.VersionID {
	if st.draft != 0 {
		return st.at(st.draft)
	}
	return st.at(st.base)
}

func (a account) survey(ctx context.Context, id fastly.ServiceID) (standing, error) {
	service, err := a.client.Service(ctx, id)
	if err != nil {
		return standing{}, err
	}
	st := standingOf(service)
	if st.dead.base != 0 {
		st.owed, err = a.deletionsOwed(ctx, st)
	}
	return st, err
}

func (a account) deletionsOwed(ctx context.Context, st standing) (inventory, error) {
	before, err := a.inventory(ctx, st.at(st.dead.base))
	if err != nil {
		return nil, err
	}
	after, err := a.inventory(ctx, st.at(st.dead.number))
	deleted := before.without(after)
	if err != nil || len(deleted) == 0 {
		return nil, err
	}
	now, err := a.inventory(ctx, st.at(st.base))
	return now.within(deleted), err
}

// inventory holds children, each with its name as Fastly spells it.
type inventory map[fastly.ChildID]string

func (a account) inventory(ctx context.Context, version fastly.VersionID) (inventory, error) {
	all := inventory{}
	for _, t := range childTypes {
		names, err := t.names(ctx, a, version)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			all[t.kind().Child(version.Service, name)] = name
		}
	}
	return all, nil
}

// children is what our draft holds, or would hold if it were opened now.
func (a account) children(ctx context.Context, st standing) (inventory, error) {
	shown, err := a.inventory(ctx, st.shown())
	return shown.without(st.owed), err
}

func (i inventory) has(id fastly.ChildID) bool {
	_, found := i[id]
	return found
}

func (i inventory) without(other inventory) inventory {
	rest := maps.Clone(i)
	maps.DeleteFunc(rest, func(id fastly.ChildID, _ string) bool { return other.has(id) })
	return rest
}

func (i inventory) within(other inventory) inventory { return i.without(i.without(other)) }

func (i inventory) sorted() []fastly.ChildID {
	return slices.SortedFunc(maps.Keys(i), func(a, b fastly.ChildID) int { return strings.Compare(a.String(), b.String()) })
}

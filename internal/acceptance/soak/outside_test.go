package soak_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/unnest/terraform-provider-unnest/internal/emulator/engine"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/fastly"
)

// edit changes the cloud as a person or another tool would, if there is a healthy parent to change.
func (r *run) edit(e edit) {
	now := r.takeStock()
	for number := range stepsPerStory + 1 {
		k := kindNamed(e.Kind)
		at := object{k, fmt.Sprintf("shop-%d", number), ""}
		if k == service {
			at.parent = "shop"
		}
		child, stray := object{k, at.parent, e.Slot}, object{k, at.parent, k.stray}
		if label, exists := now.inventory[at]; !exists || !healthy(label) || !now.has(child) || e.Action == addStray && now.has(stray) {
			continue
		}
		switch k {
		case store:
			r.editStore(e, storesPath+at.parent, now.inventory[child])
		case account:
			r.editAccount(e, accountsPath+at.parent)
		case database:
			r.editDatabase(e, now.ids[at])
		case service:
			r.editService(e, now.ids[child])
		}
		if e.Action == addStray {
			r.strays[stray] = true
		}
		return
	}
}

const outsideTags = `{"tags":{"label":"outside"}}`

func (r *run) editStore(e edit, id, replica string) {
	switch e.Action {
	case addStray:
		r.Change(http.MethodPut, id+"/replicas/"+store.values(store.stray)[0], `{"location":"`+store.stray+`"}`)
	case deleteChild:
		if healthy(replica) {
			r.Change(http.MethodDelete, id+"/replicas/"+replica, "")
		}
	case relabel:
		r.Change(http.MethodPatch, id, outsideTags)
	}
}

func (r *run) editAccount(e edit, id string) {
	if e.Action == relabel {
		r.Change(http.MethodPatch, id, outsideTags)
		return
	}
	found, _ := r.readAzure(id)
	regions := slices.DeleteFunc(found.Properties.Locations, func(each region) bool { return each.Location == e.Slot })
	if e.Action == addStray {
		regions = append(regions, region{Location: account.stray})
	}
	for i := range regions {
		regions[i].Priority = i
	}
	list, err := json.Marshal(regions)
	r.must(err)
	body := fmt.Sprintf(`{"properties":{"locations":%s}}`, list)
	if e.Action == deleteChild {
		r.Change(http.MethodPatch, id, body)
		return
	}

	// The other writer's region is still being copied when our apply starts.
	hold, err := r.AddRule(engine.Rule{Effect: engine.HoldOperation, Method: http.MethodPatch, Path: id, Times: 1})
	r.must(err)
	r.Begin(http.MethodPatch, id, body)
	r.Until("the other writer's region to appear", func() bool { return r.Advance(hold) })
	r.events = append(r.events, event{at: e.RunsUntil, do: func() { r.RemoveRule(hold) }})
}

func (r *run) editDatabase(e edit, id string) {
	switch e.Action {
	case addStray:
		r.must(r.Astra.AddDatacenter(id, database.stray))
	case deleteChild:
		r.must(r.Astra.RemoveDatacenter(id, e.Slot))
	}
}

// editService releases a version from the console, which ends any draft of ours.
func (r *run) editService(e edit, childID string) {
	if e.Action == deleteChild && childID != "" {
		r.Fastly.DeleteDomain(childID)
		return
	}
	site := r.Fastly.Services()[0]
	if site.Active == 0 {
		return
	}
	version, err := r.Fastly.Clone(site.ID, site.Active)
	r.must(err)
	switch _, isBackend := site.Live().Backends[e.Slot]; {
	case e.Action == addStray:
		r.must(r.Fastly.Put(site.ID, version, "backend", service.stray, fastly.Fields{"address": "theirs.example.com"}))
	case e.Action == deleteChild && isBackend:
		r.must(r.Fastly.Remove(site.ID, version, "backend", e.Slot))
	case e.Action == deleteChild:
		r.must(r.Fastly.Remove(site.ID, version, "domain", e.Slot))
	default:
		for name := range site.Live().Backends {
			r.must(r.Fastly.Put(site.ID, version, "backend", name, fastly.Fields{"port": "1"}))
		}
	}
	r.must(r.Fastly.Activate(site.ID, version))
}

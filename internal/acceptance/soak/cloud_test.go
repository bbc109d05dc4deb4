package soak_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/unnest/terraform-provider-unnest/internal/acceptance"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/engine"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/fastly"
)

const (
	storesPath   = acceptance.GroupID + "/providers/Microsoft.AppConfiguration/configurationStores/"
	accountsPath = acceptance.GroupID + "/providers/Microsoft.DocumentDB/databaseAccounts/"
	homeLocation = "westeurope"
	// homeDomain is in every service, since Fastly activates none without a domain.
	homeDomain = "www.example.com"
)

type azureObject struct {
	Tags       struct{ Label string }
	Properties struct {
		ProvisioningState string
		Locations         []region
	}
}

type region struct {
	Location string `json:"locationName"`
	Priority int    `json:"failoverPriority"`
	Zonal    bool   `json:"isZoneRedundant"`
}

func normal(location string) string { return strings.ToLower(strings.ReplaceAll(location, " ", "")) }

func (r *run) decode(body string) (decoded azureObject) {
	r.must(json.Unmarshal([]byte(body), &decoded))
	for i, each := range decoded.Properties.Locations {
		decoded.Properties.Locations[i].Location = normal(each.Location)
	}
	slices.SortFunc(decoded.Properties.Locations, func(a, b region) int { return cmp.Compare(a.Priority, b.Priority) })
	return decoded
}

func (r *run) readAzure(id string) (azureObject, bool) {
	answer := r.ARM(http.MethodGet, id, "")
	if answer.Status != http.StatusOK && answer.Status != http.StatusNotFound {
		r.t.Fatalf("GET %s: %d %s", id, answer.Status, answer.Body)
	}
	return r.decode(answer.Body), answer.Status == http.StatusOK
}

// flagged marks a value that belongs to an object that is not healthy.
func flagged(value, status string) string {
	if status == "Succeeded" || status == "ACTIVE" {
		return value
	}
	return value + " " + status
}

func healthy(value string) bool { return !strings.Contains(value, " ") }

// stock is what the cloud has, learnt without the provider's help.
type stock struct {
	inventory
	// ids are those that Astra and Fastly chose, which tell an object from its successor.
	ids inventory
}

// addParent returns the name in stock, where a second parent of one name gets a "+".
func (s stock) addParent(k *kind, name, label, id string) string {
	for s.has(object{k, name, ""}) {
		name += "+"
	}
	s.add(object{k, name, ""}, label, id)
	return name
}

func (s stock) add(o object, value, id string) { s.inventory[o], s.ids[o] = value, id }

func (r *run) takeStock() stock {
	all := stock{inventory{}, inventory{}}
	r.stockAzure(all)
	r.stockAstra(all)
	r.stockFastly(all)
	return all
}

func (r *run) stockAzure(all stock) {
	for number := 1; number <= stepsPerStory; number++ {
		name := fmt.Sprintf("shop-%d", number)
		if found, exists := r.readAzure(storesPath + name); exists {
			all.addParent(store, name, flagged(found.Tags.Label, found.Properties.ProvisioningState), "")
			for _, slot := range append([]string{store.stray}, store.slots...) {
				for _, replica := range store.values(slot) {
					if found, exists := r.readAzure(storesPath + name + "/replicas/" + replica); exists {
						all.inventory[object{store, name, slot}] += flagged(replica, found.Properties.ProvisioningState)
					}
				}
			}
		}
		if found, exists := r.readAzure(accountsPath + name); exists {
			all.addParent(account, name, flagged(found.Tags.Label, found.Properties.ProvisioningState), "")
			for _, each := range found.Properties.Locations {
				all.inventory[object{account, name, each.Location}] = strconv.FormatBool(each.Zonal)
			}
			delete(all.inventory, object{account, name, homeLocation})
		}
	}
}

func (r *run) stockAstra(all stock) {
	for _, db := range r.Astra.Databases() {
		name := all.addParent(database, db.Name, flagged("", db.Status), db.ID)
		var datacenters []struct{ ID, Region, Status string }
		r.must(json.Unmarshal([]byte(r.AstraCall(http.MethodGet, "/v2/databases/"+db.ID+"/datacenters", "").Body), &datacenters))
		for _, each := range datacenters {
			if each.Region != db.Region {
				all.add(object{database, name, each.Region}, flagged("present", each.Status), each.ID)
			}
		}
	}
}

func (r *run) stockFastly(all stock) {
	owners := map[string]string{}
	for _, each := range r.Fastly.Services() {
		owners[each.ID] = all.addParent(service, each.Name, each.Comment, each.ID)
		maps.Copy(all.inventory, versioned(owners[each.ID], each.Live()))
	}
	for _, domain := range r.Fastly.Domains() {
		all.add(object{service, owners[domain.ServiceID], domain.FQDN}, domain.Description, domain.ID)
	}
}

// versioned is the children that one version of a Fastly service holds.
func versioned(name string, version fastly.Content) inventory {
	children := inventory{}
	for slot, fields := range version.Backends {
		children[object{service, name, slot}] = fields["port"]
	}
	for slot, fields := range version.Domains {
		children[object{service, name, slot}] = fields["comment"]
	}
	delete(children, object{service, name, homeDomain})
	return children
}

var azureDelete = regexp.MustCompile(`(?i)/(configurationStores|databaseAccounts)/([^/]+)(?:/replicas/(\w+)[ab])?$`)

// deletedBy lists the objects of before that a request to Azure set out to delete. Stock-taking alone
// would miss one that was deleted and made again, since it keeps its ID.
func (r *run) deletedBy(request engine.Request, before inventory) (victims []object) {
	match := azureDelete.FindStringSubmatch(request.Path)
	if match == nil || request.Collided {
		return nil
	}
	k := store
	if strings.EqualFold(match[1], "databaseAccounts") {
		k = account
	}
	switch {
	case request.Method == http.MethodDelete:
		return []object{{k, match[2], match[3]}}
	case request.Method == http.MethodPatch && k == account:
		sent := r.decode(request.Body).Properties.Locations
		for o := range before.where(func(o object) bool { return o.kind == account && o.parent == match[2] && o.slot != "" }) {
			if sent != nil && !slices.ContainsFunc(sent, func(each region) bool { return each.Location == o.slot }) {
				victims = append(victims, o)
			}
		}
	}
	return victims
}

package soak_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/unnest/terraform-provider-unnest/internal/acceptance"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/arm"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/astra"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/engine"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/fastly"
)

const clientKey = "private-key-of-the-backends"

var (
	// The last is how every Azure token starts.
	secrets = []string{clientKey, arm.ClientSecret, astra.Token, fastly.Token, base64.RawURLEncoding.EncodeToString([]byte(`{"alg":"none","`))}
	// plannedAddress gives the kind, the type and the slot.
	plannedAddress = regexp.MustCompile(`^module\.(\w+)\[0]\.(\w+)\.this(?:\["([^/"]+))?`)
	ownsNothing    = []string{"unnest_cosmosdb_failover_order", "unnest_fastly_activation"}
)

func (r *run) breaks(format string, args ...any) {
	r.broken = append(r.broken, fmt.Sprintf(format, args...))
}

// checkDeletions holds that no parent or child is deleted unless a plan said so.
func (r *run) checkDeletions(config estate, result *acceptance.Result, before stock, requests []engine.Request) {
	after, state := r.takeStock(), r.tf.State()
	lost := before.where(func(o object) bool { return !after.has(o) || after.ids[o] != before.ids[o] })
	for address, action := range result.Planned {
		match := plannedAddress.FindStringSubmatch(address)
		k, slot := kindNamed(match[1]), match[3]
		switch made := (object{k, config[k.name].Name, slot}); {
		case slices.Contains(ownsNothing, match[2]):
		case action == "delete", action == "replace":
			r.condemned[object{kind: k, slot: slot}] = true
		case result.Applied[address] == "create" && k != service && !after.has(made) && state.Get(address, "creation_complete") == "true":
			lost[made] = "" // it came and went within this apply
		}
	}
	for _, request := range requests {
		for _, o := range r.deletedBy(request, before.inventory) {
			if before.has(o) {
				lost[o] = ""
			}
		}
	}
	for o := range lost {
		if !r.condemned[object{kind: o.kind, slot: o.slot}] && !r.condemned[object{kind: o.kind}] {
			r.breaks("%s was deleted, and no plan said so", o)
		}
	}

	// A plan's word lasts while its operation runs, and while its deletion waits in a Fastly draft.
	maps.DeleteFunc(r.condemned, func(o object, _ bool) bool {
		inDraft := o.kind == service && o.slot != "" && after.has(object{service, "shop", o.slot}) && !config.inventory().has(object{service, "shop", o.slot})
		return len(r.events) == 0 && !inDraft
	})
}

// activations counts each Fastly service's.
func (r *run) activations() map[string]int {
	counts := map[string]int{}
	for _, site := range r.Fastly.Services() {
		counts[site.ID] = len(site.Activations)
	}
	return counts
}

// checkActivations holds that each version that an apply takes live is the whole of its configuration.
func (r *run) checkActivations(config estate, before map[string]int) {
	ours := func(o object) bool {
		return o.kind == service && o.slot != "" && !r.strays[o] && !strings.HasPrefix(o.slot, "versionless")
	}
	for _, site := range r.Fastly.Services() {
		for _, number := range site.Activations[before[site.ID]:] {
			if wrong := versioned(site.Name, site.Versions[number-1]).where(ours).differences(config.inventory().where(ours)); wrong != nil {
				r.breaks("version %d went live with half a change: %s", number, strings.Join(wrong, "; "))
			}
		}
	}
}

func (r *run) logPath() string { return filepath.Join(r.tf.Home(), "trace.log") }

// checkDiscretion holds that no secret is in state, output or log, and that nothing crashed.
func (r *run) checkDiscretion(result *acceptance.Result) {
	log, err := os.ReadFile(r.logPath())
	r.must(err)
	r.must(os.Remove(r.logPath()))
	state, _ := os.ReadFile(filepath.Join(r.tf.Dir, "terraform.tfstate")) // an early interrupt leaves none
	for place, text := range map[string][]byte{"the log": log, "state": state, "the output": []byte(result.Output)} {
		for _, secret := range secrets {
			if bytes.Contains(text, []byte(secret)) {
				r.breaks("%s holds the secret %q", place, secret)
			}
		}
	}
	for _, sign := range []string{"panic:", "This is a bug in the provider", "This is always a bug"} {
		if strings.Contains(result.Output, sign) {
			r.breaks("the output says %q", sign)
		}
	}
}

// leftToDo is nil once the cloud has the configuration and the strays, nothing else, and the plan is empty.
func (r *run) leftToDo(config estate) []string {
	left := r.takeStock().where(func(o object) bool { return !r.strays[o] }).differences(config.inventory())
	if want := config[account.name]; want.Name != "" && want.Order != nil {
		found, _ := r.readAzure(accountsPath + want.Name)
		var order []string
		for _, each := range found.Properties.Locations {
			order = append(order, each.Location)
		}
		if len(order) <= len(want.Order) || !slices.Equal(order[1:1+len(want.Order)], want.Order) {
			left = append(left, fmt.Sprintf("the failover order is %q, want %q after the home region", order, want.Order))
		}
	}
	if left != nil {
		return left
	}
	plan := r.tf.TryPlan()
	if r.checkDiscretion(plan); plan.ExitCode != 0 || len(plan.Planned) > 0 {
		return []string{fmt.Sprintf("the plan is not empty: %v %q", plan.Planned, plan.Errors)}
	}
	return nil
}

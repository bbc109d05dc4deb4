package soak_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/unnest/terraform-provider-unnest/internal/emulator/appconfig"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/arm"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/astra"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/cosmosdb"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/engine"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/fastly"
)

const stepsPerStory = 4

// A story is all that a seed decides. How it plays out also depends on how requests interleave.
type story struct {
	Switches []engine.Switch
	Steps    []step
}

// A step is one apply, with what goes before it and what goes wrong during it.
type step struct {
	Estate estate
	Edits  []edit  `json:",omitempty"`
	Faults []fault `json:",omitempty"`
	// These count the requests of the apply, and are 0 for never.
	ExpireTokensAt int `json:",omitempty"`
	InterruptAt    int `json:",omitempty"`
	// InterruptAtWrite counts only its writes, since most can go wrong just after one.
	InterruptAtWrite int `json:",omitempty"`
}

// An edit is made outside Terraform, if the cloud has something to make it to.
type edit struct {
	Kind, Action string
	Slot         string `json:",omitempty"`
	// RunsUntil is the request of the apply at which another writer's region is done.
	RunsUntil int `json:",omitempty"`
}

const (
	addStray    = "add a stray"
	deleteChild = "delete a child"
	relabel     = "relabel"
)

type fault struct {
	engine.Rule
	kind *kind
	// Until is the request of the apply at which a held operation is released.
	Until int `json:",omitempty"`
}

func storyOf(seed uint64) story {
	random := rand.New(rand.NewPCG(seed, 0)) //nolint:gosec // it must repeat
	// Stock-taking must not be throttled. Without a status, a failed datacenter takes half a minute to notice.
	s := story{Switches: []engine.Switch{arm.Unthrottled, astra.StatusFilled}}
	for _, other := range []engine.Switch{fastly.LaggingReads, astra.ListedLate, appconfig.FailedCreateLeavesNone, cosmosdb.GapsRefused} {
		if chance(random, 25) {
			s.Switches = append(s.Switches, other)
		}
	}
	// Half of the stories turn on one service, so that its faults meet each other.
	targets := kinds
	if chance(random, 50) {
		targets = []*kind{pick(random, kinds...)}
	}
	var config estate
	for number := 1; number <= stepsPerStory; number++ {
		config = config.next(random, number)
		next := step{Estate: config}
		for range random.IntN(4) {
			next.Edits = append(next.Edits, randomEdit(random, pick(random, targets...)))
		}
		for range 2 + random.IntN(7) {
			next.Faults = append(next.Faults, randomFault(random, pick(random, targets...)))
		}
		if chance(random, 25) {
			next.ExpireTokensAt = 1 + random.IntN(80)
		}
		if chance(random, 15) {
			next.InterruptAt = 1 + random.IntN(120)
		} else if chance(random, 35) {
			next.InterruptAtWrite = 1 + random.IntN(14)
		}
		s.Steps = append(s.Steps, next)
	}
	return s
}

func randomEdit(random *rand.Rand, k *kind) edit {
	e := edit{Kind: k.name, Action: pick(random, addStray, deleteChild, relabel)}
	if e.Action == deleteChild {
		e.Slot = pick(random, k.slots...)
	} else if e.Action == addStray && k == account {
		e.RunsUntil = 20 + random.IntN(80)
	}
	return e
}

func randomFault(random *rand.Rand, k *kind) fault {
	f := fault{kind: k, Rule: engine.Rule{Path: pick(random, k.paths...), Method: "GET", Skip: random.IntN(20), Times: pick(random, 1, 1, 2, 3, 6)}}
	if chance(random, 65) {
		writes := map[*kind][]string{
			store: {"PUT", "PUT", "DELETE", "PATCH", "POST"}, account: {"PUT", "PATCH", "PATCH", "POST", "DELETE"},
			database: {"POST"}, service: {"POST", "PUT", "DELETE"},
		}
		f.Method, f.Skip = pick(random, writes[k]...), pick(random, 0, 0, 1, 2)
	}
	switch effect := pick(random, "429", "5xx", "drop", "lose", "lose", "fail", "slow", "lag"); effect {
	case "429":
		f.Effect, f.Status, f.RetryAfter = engine.Refuse, 429, random.IntN(2)
	case "5xx":
		f.Effect, f.Status = engine.Refuse, pick(random, 500, 502, 503, 504)
	case "drop":
		f.Effect = engine.Drop
	case "lose":
		f.Effect, f.Status = engine.LoseReply, pick(random, 0, 0, 500, 504)
	case "fail":
		f.Effect, f.Method, f.Skip, f.Times = engine.FailOperation, "", random.IntN(3), 1
	case "slow":
		f.Effect, f.Method, f.Skip, f.Times, f.Until = engine.HoldOperation, "", random.IntN(3), 1, 30+random.IntN(100)
	case "lag":
		f.Effect, f.Method, f.Skip, f.Times = engine.Lag, "GET", random.IntN(3), 1+random.IntN(8)
		if k == account {
			f.Path = "*/Microsoft.DocumentDB/locations/*" // only its operations: nothing could survive a stale list of regions
		}
	}
	return f
}

func (s story) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "switches: %q\n", s.Switches)
	for i, each := range s.Steps {
		encoded, _ := json.Marshal(each) // it holds only text and numbers
		fmt.Fprintf(&text, "step %d: %s\n", i+1, encoded)
	}
	return text.String()
}

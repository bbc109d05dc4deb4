// Package soak_test drives the built provider through random configurations, outside edits and
// faults, and holds it to the promise that every run converges.
package soak_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/unnest/terraform-provider-unnest/internal/acceptance"
)

var (
	firstSeed = flag.Uint64("first-seed", 1, "the first seed to play")
	seeds     = flag.Uint64("seeds", 3, "how many seeds to play")
)

func TestEveryRunConverges(t *testing.T) {
	t.Parallel()
	var converged [calmApplies + 1]atomic.Int32
	var upset atomic.Int32
	t.Cleanup(func() {
		t.Logf("%d of %d applies under faults failed or were interrupted", upset.Load(), *seeds*stepsPerStory)
		t.Logf("of %d seeds, %d converged in one apply, %d in two and %d in three", *seeds, converged[1].Load(), converged[2].Load(), converged[3].Load())
	})
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			s := storyOf(seed)
			r := play(t, s, acceptance.ProviderPath(t))
			upset.Add(r.upset)
			if r.broken == nil {
				converged[r.applies].Add(1)
			} else {
				t.Errorf("%s\nTo play it again: make soak FIRST_SEED=%d SEEDS=1", strings.Join(r.broken, "\n"), seed)
			}
			if t.Failed() || *seeds == 1 {
				t.Logf("%s%s", s, &r.journal)
			}
		})
	}
}

func TestItFailsWithoutTheLockAndTheReread(t *testing.T) {
	t.Parallel()
	careless := acceptance.EditedProvider(t,
		acceptance.Edit{
			File: "internal/lifecycle/runner.go", Old: "r.locker.Acquire(queueing, write.Request)",
			New: "locks.New().Acquire(queueing, write.Request)",
		},
		acceptance.Edit{
			File: "internal/services/cosmosdb/region_batch.go", Old: "account, err := s.client.Account(ctx, own.id.Account)",
			New: "account, err := s.client.Account(ctx, own.id.Account)\n" +
				`first, _ := s.queues.LoadOrStore(own.id.Account.ID(), account); account = first.(cosmosdb.Account); return account, err`,
		})
	const tries = 20
	for seed := range uint64(tries) {
		broken := play(t, storyOf(seed+1), careless).broken
		if slices.ContainsFunc(broken, func(line string) bool { return strings.Contains(line, "was deleted, and no plan said so") }) {
			t.Logf("seed %d: %s", seed+1, strings.Join(broken, "; "))
			return
		}
	}
	t.Fatalf("%d seeds found no deletion by a provider that has no lock and does not read again", tries)
}

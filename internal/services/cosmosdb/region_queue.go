package cosmosdb

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/unnest/terraform-provider-unnest/internal/api/cosmosdb"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
)

// regionQueues holds a regionQueue for each account's lock key.
type regionQueues struct{ sync.Map }

// regionQueue holds the changes of one account that wait for its lock. Whoever has the lock sends
// them along with its own.
type regionQueue struct {
	// mu is held while a batch is sent, so a change that withdraws knows for sure whether it went.
	mu      sync.Mutex
	offered []*regionChange
	// gapsRefused is set once Azure has refused a list whose priorities had a gap.
	gapsRefused atomic.Bool
}

func (s service) queueOf(account cosmosdb.AccountID) *regionQueue {
	queue, _ := s.queues.LoadOrStore(s.lock(account), &regionQueue{})
	return queue.(*regionQueue)
}

func (q *regionQueue) offer(change *regionChange) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.offered = append(q.offered, change)
}

// withdraw ends an offer, and says once whether a sibling took it up.
func (q *regionQueue) withdraw(change *regionChange) *lifecycle.Sent {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.offered = slices.DeleteFunc(q.offered, func(other *regionChange) bool { return other == change })
	sent := change.sent
	change.sent = nil
	return sent
}

// adding reports whether a region in one of these locations waits to be added.
func (q *regionQueue) adding(locations []string) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return slices.ContainsFunc(q.offered, func(c *regionChange) bool { return !c.remove && slices.Contains(locations, c.id.Location) })
}

// batchWith returns own, and every offered change that is valid for the account too. The caller holds mu.
func (q *regionQueue) batchWith(own *regionChange, account cosmosdb.Account) []*regionChange {
	batch, write := []*regionChange{own}, account.Properties.Regions.WriteLocation()
	if own.alone || own.id.Location == write {
		return batch
	}
	for _, change := range q.offered {
		repeated := slices.ContainsFunc(batch, func(other *regionChange) bool { return other.id.Location == change.id.Location })
		if change.sent == nil && !change.alone && !repeated && change.id.Location != write && change.check(account) == nil {
			batch = append(batch, change)
		}
	}
	return batch
}

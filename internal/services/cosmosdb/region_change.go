package cosmosdb

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/unnest/terraform-provider-unnest/internal/api"
	"github.com/unnest/terraform-provider-unnest/internal/api/cosmosdb"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
)

var errForgetWriteRegion = errors.New("the write region is to be forgotten")

// regionChange is one resource's wish to add or remove its region.
type regionChange struct {
	id            cosmosdb.RegionID
	remove        bool
	zoneRedundant bool
	forget        bool

	// alone is set once a batch with this change has failed, to learn whose fault that was.
	alone bool
	// sent is set when a sibling has sent this change.
	sent *lifecycle.Sent
}

// check says why the change cannot be made to an idle account.
func (c *regionChange) check(account cosmosdb.Account) error {
	regions := account.Properties.Regions
	switch exists := regions.Has(c.id.Location); {
	case exists != c.remove:
		return api.Classed(api.ErrBusy, "someone else has just changed %s", c.id)
	case !c.remove:
		return checkTakesRegion(c.id.Account, account)
	case c.id.Location != regions.WriteLocation():
		return nil
	case c.forget:
		return errForgetWriteRegion
	case settingsOf(account).flags[attrMultiWrite] && len(regions) > 1:
		return nil // the others take writes too
	}
	return &lifecycle.Problem{
		Summary: fmt.Sprintf("The %s is its write region", c.id),
		Detail: "Azure cannot remove it, and Terraform never fails over unasked. There are two ways on:\n" +
			"  - Move write_location, in the account's " + orderType + ", to another region.\n" +
			"  - Set forget_if_write_region = true, to drop the region from state and leave it in Azure.\n" +
			"Apply either with the region still in the configuration, then remove it.",
	}
}

// applyTo returns the list with the change made. No priority is touched, and a new region goes last.
func (c *regionChange) applyTo(regions cosmosdb.Regions) cosmosdb.Regions {
	if c.remove {
		return slices.DeleteFunc(slices.Clone(regions), func(r cosmosdb.Region) bool { return r.Location == c.id.Location })
	}
	added := cosmosdb.Region{Location: c.id.Location, ZoneRedundant: c.zoneRedundant}
	if len(regions) > 0 {
		added.Priority = regions[len(regions)-1].Priority + 1
	}
	return append(slices.Clone(regions), added)
}

// follow returns the change's own view of an operation that it may share with others. If the change
// did not land, retry says whether it deserves another try.
func (c *regionChange) follow(s service, op api.Operation, retry func(*regionChange, error) bool) api.Operation {
	if op == nil {
		return nil
	}
	return &regionOperation{Operation: op, service: s, change: c, retry: retry}
}

type regionOperation struct {
	api.Operation
	service service
	change  *regionChange
	retry   func(*regionChange, error) bool
}

// Poll reads the account once the operation has ended, since only that tells each region's outcome.
func (o *regionOperation) Poll(ctx context.Context) (bool, error) {
	done, failure := o.Operation.Poll(ctx)
	if !done {
		return false, failure
	}
	id := o.change.id
	account, err := o.service.client.Account(ctx, id.Account)
	if errors.Is(err, api.ErrNotFound) {
		return true, failure
	} else if err != nil {
		return false, err
	}

	region, exists := account.Properties.Regions.Find(id.Location)
	switch refused := exists && !o.change.remove && cosmosdb.RegionPhase(region.State) == api.Failed; {
	case refused:
		return true, failure
	case exists != o.change.remove:
		return true, nil
	case checkIdle(id.Account, account) != nil && failure == nil:
		return false, nil // Azure is still working through the list
	case failure != nil && o.retry != nil && o.retry(o.change, failure):
		return true, &api.Error{Service: "Azure", Failed: true, Class: api.ErrBusy, Message: failure.Error()}
	}
	return true, failure
}

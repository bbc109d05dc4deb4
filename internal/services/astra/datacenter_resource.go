package astra

import (
	"cmp"
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/api"
	"github.com/unnest/terraform-provider-unnest/internal/api/astra"
	"github.com/unnest/terraform-provider-unnest/internal/arguments"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
)

func datacenterResource() *schema.Resource {
	return lifecycle.Resource[service, astra.DatacenterID]{
		Description: "One further region of an Astra DB database. Its cloud and tier are the database's.",
		Schema: map[string]*schema.Schema{
			"database_id":   arguments.ParentID("The ID of the database. Changing it replaces the datacenter.", astra.ParseDatabaseID),
			"region":        regionArgument("A region of the database's cloud, other than its primary. Changing it replaces the datacenter."),
			"datacenter_id": arguments.Computed(schema.TypeString, "Astra's own ID of the datacenter. A region that is removed and added again gets a new one."),
		},
		Timeouts: timeouts,
		Progress: progress,
		Identity: lifecycle.Identity[astra.DatacenterID]{
			Parse: astra.ParseDatacenterID,
			Attributes: []lifecycle.IdentityAttribute{
				{Name: "database_id", Description: "The UUID of the database."},
				{Name: "region", Description: "The datacenter's region."},
			},
			Split: func(id astra.DatacenterID) []string { return []string{id.Database.ID(), id.Region} },
			Join:  func(v []string) string { return v[0] + "/" + v[1] },
		},
		Connect: connect,
		Plan:    planDatacenter,
		Create:  createDatacenter,
		Read:    readDatacenter,
		Update:  updateDatacenter,
		Delete:  deleteDatacenter,
	}.Build()
}

func (s service) datacenter(d *schema.ResourceData, id astra.DatacenterID) lifecycle.Object[datacenter] {
	status := datacenter.statusWhileAdded
	if arguments.Prior(d).Bool("creation_complete") {
		status = datacenter.status
	}
	findIn := func(db astra.Database, err error) (datacenter, error) {
		if err != nil {
			return datacenter{}, err
		}
		return s.datacenterOf(db, id.Region)
	}
	return lifecycle.Object[datacenter]{
		Runner: s.runner, Type: datacenterType, ID: id, Lock: s.lock(id.Database),
		Find: func(ctx context.Context) (datacenter, error) {
			return findIn(s.client.DatabaseInDetail(ctx, id.Database))
		},
		FindShared: func(ctx context.Context) (datacenter, error) {
			return findIn(s.sharedDetails(ctx, id.Database, id.Region))
		},
		Save:     saveDatacenter,
		Progress: progress,
		Status:   status,
		Resume:   func(token string) api.Operation { return s.client.ResumeAddition(id, token) },
	}
}

// sharedDetails builds on the reply that the database's own refresh has had, if it has had one.
func (s service) sharedDetails(ctx context.Context, id astra.DatabaseID, region string) (astra.Database, error) {
	return lifecycle.Share(ctx, s.runner, lifecycle.Sharing{Parent: s.lock(id), Kind: "details", Reader: region},
		func(ctx context.Context) (astra.Database, error) {
			db, err := s.sharedDatabase(ctx, id, "datacenters")
			if err != nil {
				return db, err
			}
			return s.client.InDetail(ctx, db)
		})
}

func planDatacenter(ctx context.Context, diff *schema.ResourceDiff, meta any) error {
	if !arguments.Known(diff, "database_id", "region") {
		return nil
	}
	id, err := datacenterID(diff.Get)
	if err != nil || id.ID() == diff.Id() {
		return err
	}
	check := func(ctx context.Context, s service) error {
		db, err := s.sharedDatabase(ctx, id.Database, "plan of "+id.Region)
		if err != nil {
			return explainMissingDatabase(id.Database, err)
		}
		return cmp.Or(checkNotPrimary(db, id.Region), s.checkRegionOffered(ctx, db.Info.DatabaseSpec, id.Region))
	}
	if diff.Id() != "" {
		// A replacement removes the old datacenter first, so the apply would find out too late.
		return checkAtPlan(ctx, meta, check)
	}
	lifecycle.Preview(ctx, func(ctx context.Context) error { return checkAtPlan(ctx, meta, check) })
	return nil
}

func createDatacenter(ctx context.Context, d *schema.ResourceData, s service) diag.Diagnostics {
	id, err := datacenterID(d.Get)
	if err != nil {
		return diag.FromErr(err)
	}
	var db astra.Database
	var refusals conflicts
	return s.datacenter(d, id).Create(ctx, d, lifecycle.Creation{
		Check: func(ctx context.Context) (err error) {
			if db, err = s.client.Database(ctx, id.Database); err != nil {
				return explainMissingDatabase(id.Database, err)
			}
			if _, listed := db.Datacenter(id.Region); listed {
				return lifecycle.Busy(id, "being added") // it has appeared since the last look
			}
			return cmp.Or(s.checkRegionOffered(ctx, db.Info.DatabaseSpec, id.Region), checkActive(db))
		},
		Send: func(ctx context.Context) (api.Operation, error) {
			op, err := s.client.BeginAddDatacenter(ctx, db, id.Region)
			return op, refusals.judge(db, err)
		},
	})
}

func readDatacenter(ctx context.Context, d *schema.ResourceData, s service, id astra.DatacenterID) diag.Diagnostics {
	return s.datacenter(d, id).Read(ctx, d)
}

// updateDatacenter only waits for a create that is still running: Astra cannot change a datacenter.
func updateDatacenter(ctx context.Context, d *schema.ResourceData, s service, id astra.DatacenterID) diag.Diagnostics {
	return s.datacenter(d, id).Update(ctx, d)
}

func deleteDatacenter(ctx context.Context, d *schema.ResourceData, s service, id astra.DatacenterID) diag.Diagnostics {
	var refusals conflicts
	return s.datacenter(d, id).Delete(ctx, d, lifecycle.Deletion[datacenter]{
		Send: func(ctx context.Context, dc datacenter) (api.Operation, error) {
			return s.beginTerminate(ctx, dc, &refusals)
		},
	})
}

func (s service) beginTerminate(ctx context.Context, dc datacenter, refusals *conflicts) (api.Operation, error) {
	// Removing a datacenter may be the cure for ERROR, so Astra is asked.
	if err := checkActive(dc.database); err != nil && dc.database.Status != astra.StatusError {
		return nil, err
	}
	op, err := s.client.BeginTerminateDatacenter(ctx, dc.database, dc.Datacenter)
	return op, refusals.judge(dc.database, err)
}

func datacenterID(values arguments.Values) (astra.DatacenterID, error) {
	database, err := astra.ParseDatabaseID(values.String("database_id"))
	return astra.DatacenterID{Database: database, Region: astra.NormalRegion(values.String("region"))}, err
}

func saveDatacenter(d *schema.ResourceData, dc datacenter) error {
	return errors.Join(
		d.Set("database_id", cmp.Or(d.Get("database_id").(string), dc.database.ID.ID())), // the user's spelling stays
		d.Set("region", dc.Region),
		d.Set("datacenter_id", dc.ID),
	)
}

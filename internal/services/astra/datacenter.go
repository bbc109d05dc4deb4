package astra

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/unnest/terraform-provider-unnest/internal/api"
	"github.com/unnest/terraform-provider-unnest/internal/api/astra"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
)

// datacenter is a datacenter with the database that listed it, since its own status may be empty.
type datacenter struct {
	astra.Datacenter
	database astra.Database
}

// status is that of a datacenter which was once ready. It does not follow the database into
// MAINTENANCE or ERROR, which a sibling may have caused.
func (dc datacenter) status() string {
	if dc.database.Status == astra.StatusTerminating {
		return astra.StatusTerminating
	}
	return cmp.Or(dc.Status, astra.StatusActive)
}

// statusWhileAdded is that of a new datacenter, which is not ready before its database is.
func (dc datacenter) statusWhileAdded() string {
	switch own, database := dc.status(), astra.PhaseOf(dc.database.Status); {
	case own == astra.StatusActive && database == api.Working:
		return astra.StatusPending
	case own == astra.StatusActive && database == api.Failed:
		return astra.StatusError
	default:
		return own
	}
}

// datacenterOf finds a region's datacenter. Every create, read, import and delete comes this way,
// so none of them can reach the primary.
func (s service) datacenterOf(db astra.Database, region string) (datacenter, error) {
	switch dc, listed := db.Datacenter(region); {
	case db.Info.Region == "", !listed && !db.ListsAllDatacenters():
		return datacenter{}, cmp.Or(checkNotPrimary(db, region), s.incompleteList(db))
	case !listed:
		return datacenter{}, api.ErrNotFound
	default:
		return datacenter{dc, db}, checkNotPrimary(db, region)
	}
}

func checkNotPrimary(db astra.Database, region string) error {
	if region != db.Info.Region {
		return nil
	}
	return &lifecycle.Problem{
		Summary: fmt.Sprintf("Region %s is the primary of database %q (%s)", region, db.Info.Name, db.ID.ID()),
		Detail: fmt.Sprintf("The primary region belongs to %s, and cannot be created, imported or deleted as a datacenter. "+
			"Take this resource out of the configuration and, if it is in state, run terraform state rm on it.", databaseType),
		Attribute: "region",
	}
}

func explainMissingDatabase(id astra.DatabaseID, err error) error {
	if !errors.Is(err, api.ErrNotFound) {
		return err
	}
	return &lifecycle.Problem{
		Summary:   fmt.Sprintf("The %s does not exist", id),
		Detail:    lifecycle.Sentence(err.Error()) + "\n\nCheck database_id, and that astra_token belongs to the database's organization.",
		Attribute: "database_id",
	}
}

package astra

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/api"
	"github.com/unnest/terraform-provider-unnest/internal/api/astra"
	"github.com/unnest/terraform-provider-unnest/internal/arguments"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
)

var (
	clouds          = arguments.Choices{"AWS", "AZURE", "GCP"}
	databaseKinds   = arguments.Choices{astra.TypeVector}
	keyspacePattern = regexp.MustCompile(`^[a-zA-Z0-9][a-zA-Z0-9_]{0,47}$`)
)

func databaseResource() *schema.Resource {
	attributes := databaseSchema()
	maps.Copy(attributes, map[string]*schema.Schema{
		"force_destroy":       lifecycle.ForceDestroy("datacenters"),
		"deletion_protection": lifecycle.DeletionProtection(true),
	})
	return lifecycle.Resource[service, astra.DatabaseID]{
		Description: "A serverless Astra DB database, in its primary region. Each further region is a resource of its own: `" + datacenterType + "`.",
		Schema:      attributes,
		Timeouts:    timeouts,
		Progress:    progress,
		Identity: lifecycle.Identity[astra.DatabaseID]{
			Parse:      astra.ParseDatabaseID,
			Attributes: []lifecycle.IdentityAttribute{{Name: "id", Description: "The UUID of the database."}},
			Split:      func(id astra.DatabaseID) []string { return []string{id.ID()} },
			Join:       func(v []string) string { return v[0] },
		},
		Connect: connect,
		Plan:    planDatabase,
		Create:  createDatabase,
		Read:    readDatabase,
		Update:  updateDatabase,
		Delete:  deleteDatabase,
	}.Build()
}

// databaseSchema is what Astra knows of a database and its datacenters do not change.
func databaseSchema() map[string]*schema.Schema {
	return map[string]*schema.Schema{
		"name": {
			Type: schema.TypeString, Required: true, ForceNew: true, ValidateDiagFunc: arguments.Check(checkName),
			Description: "The database's name. It has at least 2 characters, and need not be unique. Changing it replaces the database.",
		},
		"cloud_provider": arguments.Choice(&schema.Schema{
			Required: true, ForceNew: true,
			Description: "`AWS`, `AZURE` or `GCP`. Any letter case will do. Changing it replaces the database.",
		}, clouds...),
		"region": regionArgument("The primary region. Changing it replaces the database."),
		"keyspace": {
			Type: schema.TypeString, Optional: true, Computed: true, ForceNew: true, ValidateDiagFunc: arguments.Check(checkKeyspace),
			// A database can be imported with no keyspace, which is no reason to replace it.
			DiffSuppressFunc: func(_, prior, _ string, d *schema.ResourceData) bool { return prior == "" && d.Id() != "" },
			Description: "The keyspace that the database starts with. It is up to 48 letters, digits and underscores. " +
				"Left out, a new database gets `default_keyspace`. Changing it replaces the database.",
		},
		"db_type": arguments.Choice(&schema.Schema{
			Optional: true, Computed: true, ForceNew: true,
			Description: "`vector` for a database with vector search. Left out, a new database has none and an existing one keeps its type. " +
				"Changing it replaces the database.",
		}, databaseKinds...),
		"organization_id":      arguments.Computed(schema.TypeString, "The ID of the organization."),
		"owner_id":             arguments.Computed(schema.TypeString, "The ID of the user or token that created the database."),
		"cqlsh_url":            arguments.Computed(schema.TypeString, "The URL of the CQL console."),
		"grafana_url":          arguments.Computed(schema.TypeString, "The URL of the health dashboard."),
		"graphql_url":          arguments.Computed(schema.TypeString, "The URL of the GraphQL API in the primary region."),
		"data_endpoint_url":    arguments.Computed(schema.TypeString, "The URL of the REST API in the primary region."),
		"replication_factor":   arguments.Computed(schema.TypeInt, "The replication factor that Astra reports."),
		"total_storage":        arguments.Computed(schema.TypeInt, "The storage that Astra reports, in GB."),
		"additional_keyspaces": arguments.ComputedStrings("The keyspaces besides the default one."),
	}
}

func checkName(name string) error {
	switch {
	case name != strings.TrimSpace(name):
		return fmt.Errorf("%q starts or ends with a space", name)
	case utf8.RuneCountInString(name) < 2:
		return fmt.Errorf("%q is too short: a database's name has at least 2 characters", name)
	}
	return nil
}

func checkKeyspace(name string) error {
	switch {
	case !keyspacePattern.MatchString(name):
		return fmt.Errorf("%q is not a keyspace's name, which is 1 to 48 letters, digits and underscores, and does not start with an underscore", name)
	case strings.EqualFold(name, "dse"), strings.EqualFold(name, "system"):
		return fmt.Errorf("the keyspace %q is reserved", name)
	}
	return nil
}

func (s service) database(id astra.DatabaseID) lifecycle.Object[astra.Database] {
	return lifecycle.Object[astra.Database]{
		Runner: s.runner, Type: databaseType, ID: id, Lock: s.lock(id),
		Find:       func(ctx context.Context) (astra.Database, error) { return s.client.Database(ctx, id) },
		FindShared: func(ctx context.Context) (astra.Database, error) { return s.sharedDatabase(ctx, id, "database") },
		Save:       saveDatabase,
		Progress:   progress,
		Status:     func(db astra.Database) string { return db.Status },
		Resume:     func(token string) api.Operation { return s.client.ResumeCreation(id, token) },
	}
}

func (s service) sharedDatabase(ctx context.Context, id astra.DatabaseID, reader string) (astra.Database, error) {
	return lifecycle.Share(ctx, s.runner, lifecycle.Sharing{Parent: s.lock(id), Kind: "database", Reader: reader},
		func(ctx context.Context) (astra.Database, error) { return s.client.Database(ctx, id) })
}

func planDatabase(ctx context.Context, diff *schema.ResourceDiff, meta any) error {
	want := expandDatabase(diff.Get)
	if !arguments.Known(diff, "cloud_provider", "region") || want == expandDatabase(arguments.Prior(diff)) {
		return nil
	}
	// An unknown type reads as none, and would be checked against the wrong list.
	if config := diff.GetRawConfig(); !config.IsNull() && !config.GetAttr("db_type").IsKnown() {
		return nil
	}
	return checkAtPlan(ctx, meta, func(ctx context.Context, s service) error {
		if err := s.checkRegionOffered(ctx, want, want.Region); err != nil {
			return err
		}
		if diff.Id() == "" && diff.NewValueKnown("name") {
			s.warnOfNamesakes(ctx, want)
		}
		return nil
	})
}

func createDatabase(ctx context.Context, d *schema.ResourceData, s service) diag.Diagnostics {
	id, diags := s.orderDatabase(ctx, expandDatabase(d.Get), d.Timeout(schema.TimeoutCreate))
	if diags.HasError() {
		return diags
	}
	return s.database(id).Follow(ctx, d, s.client.Creation(id))
}

func readDatabase(ctx context.Context, d *schema.ResourceData, s service, id astra.DatabaseID) diag.Diagnostics {
	return s.database(id).Read(ctx, d)
}

// updateDatabase only waits for a create that is still running: Astra cannot change a database.
func updateDatabase(ctx context.Context, d *schema.ResourceData, s service, id astra.DatabaseID) diag.Diagnostics {
	return s.database(id).Update(ctx, d)
}

func deleteDatabase(ctx context.Context, d *schema.ResourceData, s service, id astra.DatabaseID) diag.Diagnostics {
	var refusals conflicts
	return s.database(id).Delete(ctx, d, lifecycle.Deletion[astra.Database]{
		Check: func(ctx context.Context, _ astra.Database) error { return s.clearDatacenters(ctx, d, id, &refusals) },
		Send: func(ctx context.Context, db astra.Database) (api.Operation, error) {
			// Whether Astra terminates a dormant database is not known, so it is asked.
			return nil, refusals.judge(db, s.client.TerminateDatabase(ctx, id))
		},
	})
}

// clearDatacenters succeeds once only the primary is left, since Astra terminates no database that
// has more. Under force_destroy it removes one and reports busy, so that each has a timeout of its own.
func (s service) clearDatacenters(ctx context.Context, d *schema.ResourceData, id astra.DatabaseID, refusals *conflicts) error {
	db, err := s.client.DatabaseInDetail(ctx, id)
	switch {
	case err != nil:
		return err
	case !astra.PhaseOf(db.Status).Settled():
		return lifecycle.Busy(id, db.Status)
	case db.Info.Region == "", !db.ListsAllDatacenters() && db.Status != astra.StatusError: // a failed create may have made none
		return s.incompleteList(db)
	}
	remaining := db.AdditionalDatacenters()
	children := make([]lifecycle.Child, len(remaining))
	for i, dc := range remaining {
		status := datacenter{dc, db}.status()
		children[i] = lifecycle.Child{ID: astra.DatacenterID{Database: id, Region: dc.Region}, Status: status, Phase: astra.PhaseOf(status)}
	}
	if err := lifecycle.CheckChildless(d, id, children); err != nil || len(remaining) == 0 {
		return err
	}
	op, err := s.beginTerminate(ctx, datacenter{remaining[0], db}, refusals)
	if errors.Is(err, api.ErrNotFound) {
		return refusals.doubt(err) // someone else may have been quicker
	}
	if err == nil {
		_, err = lifecycle.Await(ctx, op)
	}
	if err != nil {
		return fmt.Errorf("removing %s: %w", children[0].ID, err)
	}
	return lifecycle.Busy(id, "losing its datacenters")
}

func expandDatabase(values arguments.Values) astra.DatabaseSpec {
	return astra.DatabaseSpec{
		Name:          values.String("name"),
		CloudProvider: clouds.Canonical(values.String("cloud_provider")),
		Region:        astra.NormalRegion(values.String("region")),
		Keyspace:      values.String("keyspace"),
		DBType:        databaseKinds.Canonical(values.String("db_type")),
	}
}

func saveDatabase(d *schema.ResourceData, db astra.Database) error {
	errs := []error{
		d.Set("organization_id", db.OrgID),
		d.Set("owner_id", db.OwnerID),
		d.Set("cqlsh_url", db.CQLShellURL),
		d.Set("grafana_url", db.GrafanaURL),
		d.Set("graphql_url", db.GraphQLURL),
		d.Set("data_endpoint_url", db.DataEndpointURL),
		d.Set("replication_factor", db.Storage.ReplicationFactor),
		d.Set("total_storage", db.Storage.TotalStorage),
		d.Set("additional_keyspaces", db.Info.AdditionalKeyspaces),
	}
	// Each of these forces a replacement, which a reply that lacks one must not cause.
	state := expandDatabase(d.Get)
	fixed := map[string]string{
		"name": db.Info.Name, "region": db.Info.Region,
		"cloud_provider": clouds.Reported(db.Info.CloudProvider, state.CloudProvider), "db_type": databaseKinds.Reported(db.Info.DBType, state.DBType),
	}
	// Nor must dropping the first keyspace, after which Astra reports another or none.
	if state.Keyspace == "" {
		fixed["keyspace"] = db.Info.Keyspace
	}
	for name, value := range fixed {
		if value != "" {
			errs = append(errs, d.Set(name, value))
		}
	}
	return errors.Join(errs...)
}

package astra

import (
	"cmp"
	"slices"
	"strings"
)

// The types of region. TypeVector is also the one type that a database can be given.
const (
	TypeServerless = "serverless"
	TypeVector     = "vector"
	TypeAll        = "all"
)

const tierServerless = "serverless"

// Database is Astra's description of a database.
type Database struct {
	ID      DatabaseID   `json:"id"`
	OrgID   string       `json:"orgId"`
	OwnerID string       `json:"ownerId"`
	Status  string       `json:"status"`
	Info    DatabaseInfo `json:"info"`
	Storage Storage      `json:"storage"`
	// DBType is where the specification also allows Info.DBType to be.
	DBType string `json:"dbType"`

	CQLShellURL     string `json:"cqlshUrl"`
	GrafanaURL      string `json:"grafanaUrl"`
	GraphQLURL      string `json:"graphqlUrl"`
	DataEndpointURL string `json:"dataEndpointUrl"`
}

// DatabaseSpec is what a database is created from. None of it can change afterwards.
type DatabaseSpec struct {
	Name          string `json:"name"`
	CloudProvider string `json:"cloudProvider"`
	// Region is the primary region.
	Region   string `json:"region"`
	Keyspace string `json:"keyspace,omitempty"`
	DBType   string `json:"dbType,omitempty"`
}

// DatabaseInfo is what a database was created from, and what was added since.
type DatabaseInfo struct {
	DatabaseSpec
	Tier                string   `json:"tier"`
	AdditionalKeyspaces []string `json:"additionalKeyspaces"`
	// Datacenters includes the primary, which need not be first.
	Datacenters []Datacenter `json:"datacenters"`
}

// Storage is a database's size.
type Storage struct {
	NodeCount         int `json:"nodeCount"`
	ReplicationFactor int `json:"replicationFactor"`
	TotalStorage      int `json:"totalStorage"`
}

// Datacenter is a database's presence in one region. It has no fields for the secure-bundle URLs,
// which are signed: what is never decoded cannot leak.
type Datacenter struct {
	ID     string `json:"id"`
	Region string `json:"region"`
	// Status may be empty, whatever state the datacenter is in.
	Status string `json:"status"`
}

// Region is a place where Astra can run a database.
type Region struct {
	CloudProvider  string `json:"cloudProvider"`
	Name           string `json:"name"`
	DisplayName    string `json:"displayName"`
	Zone           string `json:"zone"`
	Classification string `json:"classification"`
	Type           string `json:"region_type"`
	Enabled        bool   `json:"enabled"`
	Reserved       bool   `json:"reservedForQualifiedUsers"`
}

// Describes reports whether db could have been created from the spec.
func (spec DatabaseSpec) Describes(db Database) bool {
	return db.Info.Name == spec.Name && db.Info.CloudProvider == spec.CloudProvider && db.Info.Region == spec.Region
}

// RegionType is the type of region that such a database needs.
func (spec DatabaseSpec) RegionType() string {
	if spec.DBType == TypeVector {
		return TypeVector
	}
	return TypeServerless
}

// Datacenter returns the datacenter in a region.
func (db Database) Datacenter(region string) (dc Datacenter, listed bool) {
	at := slices.IndexFunc(db.Info.Datacenters, func(dc Datacenter) bool { return dc.Region == region })
	if at < 0 {
		return dc, false
	}
	return db.Info.Datacenters[at], true
}

// AdditionalDatacenters returns all but the primary, sorted by region.
func (db Database) AdditionalDatacenters() []Datacenter {
	return slices.DeleteFunc(slices.Clone(db.Info.Datacenters), func(dc Datacenter) bool { return dc.Region == db.Info.Region })
}

// ListsAllDatacenters reports whether a region's absence can be believed. Every database has its
// primary, so a list without it is not whole.
func (db Database) ListsAllDatacenters() bool {
	_, hasPrimary := db.Datacenter(db.Info.Region)
	_, hasNameless := db.Datacenter("")
	return hasPrimary && !hasNameless
}

// normalize gives each value one spelling, so that callers can compare with ==.
func (db *Database) normalize() {
	db.ID = DatabaseID(strings.ToLower(db.ID.ID()))
	db.Status = strings.ToUpper(db.Status)
	db.Info.CloudProvider = strings.ToUpper(db.Info.CloudProvider)
	db.Info.Region = NormalRegion(db.Info.Region)
	db.Info.DBType = strings.ToLower(cmp.Or(db.Info.DBType, db.DBType))
	db.Info.Datacenters = living(db.Info.Datacenters)
}

// living normalizes and sorts datacenters, and leaves out those that are terminated.
func living(datacenters []Datacenter) []Datacenter {
	var kept []Datacenter
	for _, dc := range datacenters {
		dc.Region, dc.Status = NormalRegion(dc.Region), strings.ToUpper(dc.Status)
		if dc.Status != StatusTerminated {
			kept = append(kept, dc)
		}
	}
	slices.SortStableFunc(kept, func(a, b Datacenter) int { return cmp.Compare(a.Region, b.Region) })
	return kept
}

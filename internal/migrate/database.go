package migrate

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/unnest/terraform-provider-unnest/internal/api/astra"
)

var databaseSource = source{
	provider:   "astra",
	signIn:     "its token is astra_token or ASTRA_API_TOKEN",
	parentType: "unnest_astra_database",
	link:       "database_id",
	nested:     "regions",
	harm:       "the astra provider removes every region\nthat its own list lacks, ours among them",
	split:      splitDatabase,
	successor: func(attribute string) string {
		if slices.Contains([]string{"regions", "datacenters", "node_count"}, attribute) {
			return "the data source unnest_astra_database"
		}
		return ""
	},
}

func splitDatabase(id string, database attributes) ([]child, error) {
	databaseID, err := astra.ParseDatabaseID(id)
	if err != nil {
		return nil, errors.New("its id is not a UUID")
	}
	var regions []string
	var datacenters map[string]string
	if err := cmp.Or(database.get("regions", &regions), database.get("datacenters", &datacenters)); err != nil {
		return nil, err
	}
	for i, region := range regions {
		regions[i] = astra.NormalRegion(region)
	}
	slices.Sort(regions)
	regions = slices.Compact(regions)

	primary := slices.IndexFunc(regions, func(region string) bool {
		return len(regions) == 1 || isPrimary(databaseID, region, database, datacenters)
	})
	if primary < 0 {
		return nil, errors.New(`neither its URLs nor its datacenters tell which region is the primary; run "terraform apply -refresh-only" first`)
	}
	database.set("region", regions[primary])
	// An import turns it on, so turning it off here would be a change.
	delete(database, "deletion_protection")

	var children []child
	for _, region := range slices.Delete(regions, primary, primary+1) {
		importID := astra.DatacenterID{Database: databaseID, Region: region}.ID()
		children = append(children, child{"unnest_astra_datacenter", region, importID, []setting{text("region", region)}})
	}
	return children, nil
}

// isPrimary never goes by the order of regions, which the API sorts by name. The database's URLs
// are in the primary region, and its datacenter there has the number 1.
func isPrimary(id astra.DatabaseID, region string, database attributes, datacenters map[string]string) bool {
	for _, attribute := range []string{"data_endpoint_url", "graphql_url", "cqlsh_url", "grafana_url"} {
		var url string
		if database.get(attribute, &url) == nil && strings.Contains(strings.ToLower(url), "//"+id.ID()+"-"+region+".") {
			return true
		}
	}
	return slices.ContainsFunc(slices.Collect(maps.Keys(datacenters)), func(cloudAndRegion string) bool {
		return strings.HasSuffix(strings.ToLower(cloudAndRegion), "."+region) && strings.EqualFold(datacenters[cloudAndRegion], id.ID()+"-1")
	})
}

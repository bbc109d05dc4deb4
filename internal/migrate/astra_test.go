package migrate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/unnest/terraform-provider-unnest/internal/acceptance"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/astra"
	"github.com/unnest/terraform-provider-unnest/internal/migrate"
)

// officialDatabase is state as the official provider writes it: the primary, us-central1, is not first.
func officialDatabase(id string, extra object) string {
	database := resource("astra_database.shop", object{"attributes": with(object{
		"id": id, "name": "shop ${db}", "cloud_provider": "GCP", "keyspace": "orders", "db_type": "vector", "deletion_protection": false,
		"regions": []string{"europe-west1", "us-central1", "us-east4"}, "node_count": 9, "status": "ACTIVE",
		"graphql_url": "https://" + id + "-us-central1.apps.astra.datastax.com/api/graphql",
		"datacenters": object{"GCP.europe-west1": id + "-11", "GCP.us-central1": id + "-1", "GCP.us-east4": id + "-2"},
	}, extra)})
	return stateOf(with(database, object{"provider": `provider["registry.terraform.io/datastax/astra"]`}))
}

func TestThePrimaryRegionIsNotTakenFromTheOrder(t *testing.T) {
	const id = "0b8d1c6e-2f4a-4c3b-9d7e-5a6b7c8d9e0f"
	for name, extra := range map[string]object{"URLs": {"datacenters": nil}, "datacenters": {"graphql_url": ""}} {
		t.Run(name, func(t *testing.T) {
			written, steps := run(t, officialDatabase(id, extra), migrate.Options{})
			expect(t, written, "database_id = astra_database.shop.id", id+"/europe-west1", id+"/us-east4", "!us-central1")
			expect(t, steps, "ignore_changes = [regions]", "astra_token", "!azurerm")
		})
	}
	_, err := migrate.Run(strings.NewReader(officialDatabase(id, object{"datacenters": nil, "graphql_url": nil})), migrate.Options{})
	expect(t, fmt.Sprint(err), "which region is the primary")
}

// The official provider is not at hand, so its resource is in the input but not in the workspace's state.
func TestADatabaseIsTakenWithNoChange(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	id := cloud.Astra.AddDatabase(astra.Spec{Name: "shop ${db}", CloudProvider: "GCP", Region: "us-central1", Keyspace: "orders", DBType: "vector"}, "us-east4", "europe-west1")
	written, steps := run(t, officialDatabase(id, nil), takeParents)
	expect(t, steps, "3 to import", "data source unnest_astra_database for datacenters, node_count, regions", "!no longer be managed")

	cloud.Workspace(written).Converge().Plans(acceptance.Actions{
		"unnest_astra_database.shop": "import", "unnest_astra_datacenter.shop_europe-west1": "import", "unnest_astra_datacenter.shop_us-east4": "import",
	})
	cloud.ExpectNoWrites()
}

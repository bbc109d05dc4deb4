package astra_test

import (
	"strings"
	"testing"

	"github.com/unnest/terraform-provider-unnest/internal/acceptance"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/astra"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/engine"
)

func TestRegionOrderCannotDrift(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	tf := cloud.Workspace(database(), datacenter("us-west4"), datacenter("us-east4"))
	tf.Converge().HasNoWarnings()
	id := tf.State().Get(databaseAddress, "id")
	tf.State().Expect(databaseAddress, map[string]string{"cloud_provider": "GCP", "region": "us-central1", "keyspace": "default_keyspace"}).
		Expect(address("us-east4"), map[string]string{"id": id + "/us-east4", "status": "ACTIVE", "creation_complete": "true"})

	tf.Configure(datacenter("us-east4", `region = " US-East4"`), datacenter("us-west4"), database(`cloud_provider = "Gcp "`, `region = "US-CENTRAL1"`))
	tf.ExpectEmptyPlan()

	must(t, cloud.Astra.RemoveDatacenter(id, "us-east4"))
	tf.Plan().Plans(acceptance.Actions{address("us-east4"): "create"})
	must(t, cloud.Astra.AddDatacenter(id, "us-east4"))
	tf.Apply().Plans(nil)
	tf.State().Expect(address("us-east4"), map[string]string{"datacenter_id": id + "-4"})

	// It sorts before the primary, and adding it changes the database's node count.
	tf.Configure(database(), datacenter("us-west4"), datacenter("us-east4"), datacenter("europe-west1"))
	tf.Converge().Plans(acceptance.Actions{address("europe-west1"): "create"})
	cloud.ExpectAstraRegions(id, "europe-west1", "us-east4", "us-west4")
}

func TestDatacentersTakeTurnsAndGoBeforeTheDatabase(t *testing.T) {
	acceptance.UnderEach(t, timings, func(t *testing.T, cloud *acceptance.Cloud) {
		tf := cloud.Workspace(database(), datacenter("us-west4"), datacenter("us-east4"), datacenter("europe-west1"))
		tf.Converge().HasNoWarnings()
		id := tf.State().Get(databaseAddress, "id")
		cloud.ExpectAstraRegions(id, "europe-west1", "us-east4", "us-west4")
		tf.Destroy()
		cloud.ExpectAstraDatabases(0)
		expectInTurn(t, cloud, databasesPath, addPath, addPath, addPath, terminateChildren, terminateChildren, terminateChildren, pathOf(id)+"/terminate")
	})
}

func TestDependsOnSetsTheOrder(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	id := cloud.Astra.AddDatabase(shop)
	tf := cloud.Workspace(
		datacenterOf(id, "europe-west1", "depends_on = ["+address("us-east4")+"]"),
		datacenterOf(id, "us-east4", "depends_on = ["+address("us-west4")+"]"),
		datacenterOf(id, "us-west4"),
	)
	tf.Apply()
	for region, number := range map[string]string{"us-west4": "-2", "us-east4": "-3", "europe-west1": "-4"} {
		tf.State().Expect(address(region), map[string]string{"datacenter_id": id + number})
	}
}

func TestEachDatacenterHasItsOwnTimeout(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	id := cloud.Astra.AddDatabase(shop)
	release := cloud.Inject(engine.Rule{Effect: engine.HoldOperation, Path: addPath, Times: 1})
	tf := cloud.Workspace(datacenterOf(id, "us-west4", shortCreate), datacenterOf(id, "us-east4", shortCreate))

	// With the regions refused, a datacenter asks for them at each attempt, which shows that the second has the lock.
	cloud.Inject(engine.Rule{Effect: engine.Refuse, Path: "*/regions/serverless", Status: 401})
	apply := tf.StartApply()
	cloud.AwaitRequests("POST", addPath, 1)
	cloud.AwaitRequests("GET", "*/regions/serverless", len(cloud.Requests("GET", "*/regions/serverless"))+3)
	release()

	// The first has used up its time, and the second has waited as long, yet has all of its own.
	if warnings := apply.Wait().Succeeds().Warns("still being created", "timeout (5s) ran out").Warnings; len(warnings) != 1 {
		t.Fatalf("got the warnings %q, want one", warnings)
	}
	cloud.ExpectAstraRegions(id, "us-east4", "us-west4")
}

func TestDifferentDatabasesDoNotWaitForEachOther(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	creates, adds := cloud.Hold("POST", databasesPath), cloud.Hold("POST", addPath)
	apply := cloud.Workspace(database("count = 2"), datacenter("us-east4", "count = 2", "database_id = "+databaseAddress+"[count.index].id")).StartApply()
	cloud.AwaitRequests("POST", databasesPath, 2)
	creates()
	cloud.AwaitRequests("POST", addPath, 2)
	adds()
	apply.Wait().Succeeds()
	cloud.ExpectAstraDatabases(2)
}

func TestAFailedDatacenterIsReplacedAlone(t *testing.T) {
	cloud := acceptance.NewCloud(t, astra.StatusFilled)
	cloud.Inject(engine.Rule{Effect: engine.FailOperation, Path: addPath, BodyContains: "us-east4", Times: 1})
	tf := cloud.Workspace(database(), datacenter("us-west4"), datacenter("us-east4"))
	tf.TryApply().Fails("Could not create datacenter us-east4", "the datacenter is ERROR", "replace it, and nothing else")
	tf.State().Holds(databaseAddress, address("us-west4"), address("us-east4")+" (tainted)")
	tf.Converge().Plans(acceptance.Actions{address("us-east4"): "replace"})
}

func TestALaggingListHidesNoFailure(t *testing.T) {
	cloud := acceptance.NewCloud(t, astra.StatusFilled)
	cloud.Inject(engine.Rule{Effect: engine.FailOperation, Path: addPath})
	cloud.Inject(engine.Rule{Effect: engine.Lag, Path: addPath, Times: 3})
	cloud.Workspace(datacenterOf(cloud.Astra.AddDatabase(shop), "us-east4")).TryApply().Fails("the datacenter is ERROR")
}

func TestAFailedDatacenterIsNeverNoChanges(t *testing.T) {
	cloud := acceptance.NewCloud(t, astra.StatusFilled)
	id := cloud.Astra.AddDatabase(shop)
	cloud.Inject(engine.Rule{Effect: engine.FailOperation, Path: addPath})
	cloud.AstraBegin("POST", pathOf(id)+"/datacenters", `[{"tier":"serverless","cloudProvider":"GCP","region":"us-east4"}]`)
	cloud.Settle()
	tf := cloud.Workspace(datacenterOf(id, "us-east4"))
	tf.Import(address("us-east4"), id+"/us-east4").Succeeds()
	tf.Plan().Warns("has the status ERROR").Plans(acceptance.Actions{address("us-east4"): "update"})
}

func TestThePrimaryIsNoDatacenter(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	id := cloud.Astra.AddDatabase(shop, "us-east4")
	const refusal = `Region us-central1 is the primary of database "shop"`

	tf := cloud.Workspace(datacenterOf(id, "us-east4", `region = "US-Central1"`))
	tf.TryApply().Warns(refusal).Fails(refusal, "Nothing was created")
	tf.Import(address("us-east4"), id+"/us-central1").Fails(refusal)
	tf.State().Holds()

	// Moving a datacenter there would remove it first, so that is an error at plan.
	tf.Import(address("us-east4"), id+"/us-east4").Succeeds()
	tf.TryPlan().Fails(refusal)

	tf.WriteFile("terraform.tfstate", strings.NewReplacer(`/us-east4"`, `/us-central1"`, `"region": "us-east4"`, `"region": "us-central1"`).Replace(tf.ReadFile("terraform.tfstate")))
	tf.TryApply("-destroy", "-refresh=false").Fails(refusal, "It stays in state")
	cloud.ExpectNoWrites()
}

func TestADatacenterIsNeverAdopted(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	id := cloud.Astra.AddDatabase(shop, "us-east4")
	tf := cloud.Workspace(datacenterOf(id, "us-east4"), datacenterOf("00000000-0000-0000-0000-00000000dead", "us-west4"))
	tf.TryApply().Fails("already exists", `id = "`+id+`/us-east4"`, "database 00000000-0000-0000-0000-00000000dead does not exist")
	tf.State().Holds()
	cloud.ExpectNoWrites()
}

func TestARegionThatTheCloudLacksIsRefusedBeforeItsWrite(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	tf := cloud.Workspace(database(`region = "us-east-1"`))
	tf.TryPlan().Fails(`Astra has no serverless region "us-east-1" on GCP`, "us-east1, us-east4")
	tf.Configure(database(`region = "us-west1"`, `db_type = "Vector"`)).TryPlan().Fails(`no vector region "us-west1"`)

	// Here the list cannot be read until the plans are over.
	cloud.Inject(engine.Rule{Effect: engine.Refuse, Path: "*/regions/serverless", Status: 401, Times: 2})
	tf.TryApply().Fails(`no vector region "us-west1"`, "Nothing was created")
	cloud.ExpectNoWrites()

	tf.Configure(database(), datacenter("us-east4"), datacenter("eu-west-1")).TryApply().Fails(`no serverless region "eu-west-1" on GCP`)
	tf.State().Holds(databaseAddress, address("us-east4"))
	cloud.ExpectRequests("POST", addPath, 1)
	tf.Configure(database(), datacenter("us-east4", `region = "us-east44"`)).TryPlan().Fails(`no serverless region "us-east44"`)
}

func TestATokenThatMayNotListRegionsStillWorks(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	id := cloud.Astra.AddDatabase(shop)
	tf := cloud.Workspace(database(`name = "other"`), datacenterOf(id, "us-east4")).Setenv("ASTRA_API_TOKEN", astra.ReaderToken)
	tf.Plan().Plans(acceptance.Actions{databaseAddress: "create", address("us-east4"): "create"}).HasNoWarnings()
	cloud.ExpectNoWrites()

	tf.Setenv("ASTRA_API_TOKEN", astra.OperatorToken).Configure(database(`name = "other"`), datacenterOf(id, "us-east4"), datacenterOf(id, "moon1"))
	tf.TryApply().Fails("HTTP 422: 2000013: unsupported region", `Could not create database "other"`, "HTTP 401", "has a role that allows this")
	tf.State().Holds(address("us-east4"))
}

func TestSiblingsRefreshWithOneRequest(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	tf, _ := imported(cloud, nil, "us-east4", "us-west4", "europe-west1")
	cloud.ClearRequests()
	tf.Setenv("ASTRA_API_TOKEN", astra.ReaderToken).ExpectEmptyPlan()
	cloud.ExpectRequests("", "", 2) // the database's own, and that of its datacenters
	cloud.ExpectNoWrites()
}

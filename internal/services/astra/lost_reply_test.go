package astra_test

import (
	"testing"

	"github.com/unnest/terraform-provider-unnest/internal/acceptance"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/astra"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/engine"
)

const crowd = 230

// crowded fills three pages with databases, and puts a namesake of shop on each.
func crowded(cloud *acceptance.Cloud) {
	for i := range crowd {
		spec := shop
		if i%100 != 10 {
			spec.Name = "other"
		}
		cloud.Astra.AddDatabase(spec)
	}
}

func TestALostReplyMakesOneDatabaseAndAdoptsNone(t *testing.T) {
	for name, test := range map[string]struct {
		rule     engine.Rule
		switches []engine.Switch
	}{
		"cut connection":   {engine.Rule{}, nil},
		"503":              {engine.Rule{Status: 503}, []engine.Switch{astra.NewestFirst}},
		"foreign Location": {engine.Rule{Status: 201, Header: map[string]string{"Location": "https://127.0.0.1:9/v2/databases/new"}}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			cloud := acceptance.NewCloud(t, test.switches...)
			crowded(cloud)
			test.rule.Effect, test.rule.Method = engine.LoseReply, "POST"
			cloud.Inject(test.rule)
			tf := cloud.Workspace(database())
			tf.Apply().Warns(`A database "shop" in us-central1 already exists`, cloud.Astra.Databases()[210].ID)
			cloud.ExpectRequests("POST", "", 1)
			cloud.ExpectAstraDatabases(crowd + 1)
			tf.State().Holds(databaseAddress).Expect(databaseAddress, map[string]string{"id": cloud.Astra.Databases()[crowd].ID, "creation_complete": "true"})
		})
	}
}

func TestACreateWithNoEffectIsNotRepeatedAndAdoptsNone(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	crowded(cloud)
	cloud.Inject(engine.Rule{Effect: engine.Refuse, Method: "POST", Status: 500, Times: 1})
	tf := cloud.Workspace(database(shortCreate))
	tf.TryApply().Fails("Could not tell whether", "HTTP 500", "lists no new database", "It is not in state")
	tf.State().Holds()
	cloud.ExpectRequests("POST", "", 1)
	tf.Apply()
	cloud.ExpectAstraDatabases(crowd + 1)
}

func TestAnInterruptDoesNotEndTheSearchForALostCreate(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	cloud.Inject(engine.Rule{Effect: engine.LoseReply, Method: "POST", Status: 504})
	catchUp := cloud.Inject(engine.Rule{Effect: engine.Lag, Path: databasesPath})
	tf := cloud.Workspace(database())
	apply := tf.StartApply()
	cloud.AwaitRequests("POST", databasesPath, 1)
	apply.Interrupt()
	cloud.ClearRequests()
	cloud.AwaitRequests("GET", databasesPath, 10)
	catchUp()
	apply.Wait()

	tf.Converge()
	cloud.ExpectAstraDatabases(1)
}

func TestTwoNewcomersAreNotGuessedBetween(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	cloud.Inject(engine.Rule{Effect: engine.LoseReply, Method: "POST", Status: 504})
	// The plan reads the list twice. The third reading is the one before the create.
	listed := cloud.Inject(engine.Rule{Effect: engine.HoldReply, Method: "GET", Path: databasesPath, Skip: 2, Times: 1})
	tf := cloud.Workspace(database())
	apply := tf.StartApply()
	cloud.Until("the list before the create", func() bool {
		lists := cloud.Requests("GET", databasesPath)
		return len(lists) == 3 && lists[2].Status != 0
	})
	theirs := cloud.Astra.AddDatabase(shop)
	listed()
	apply.Wait().Fails("Several such databases", theirs, cloud.Astra.Databases()[1].ID)
	tf.State().Holds()
	cloud.ExpectRequests("POST", "", 1)
}

func TestNamesakesEachFindTheirOwnDatabase(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	cloud.Inject(engine.Rule{Effect: engine.LoseReply, Method: "POST"})
	tf := cloud.Workspace(database("count = 2", `keyspace = "keys${count.index}"`))
	tf.Apply()
	cloud.ExpectAstraDatabases(2)
	if tf.State().Get(databaseAddress+"[0]", "id") == tf.State().Get(databaseAddress+"[1]", "id") {
		t.Fatal("both resources hold one database")
	}
}

func TestLostRepliesToOtherWritesAreReadBack(t *testing.T) {
	acceptance.UnderEach(t, timings[len(timings)-1:], func(_ *testing.T, cloud *acceptance.Cloud) {
		cloud.Inject(engine.Rule{Effect: engine.LoseReply, Method: "POST", Path: oneDatabase, Status: 502})
		tf := cloud.Workspace(database(), datacenter("us-east4"))
		tf.Apply().HasNoWarnings()
		cloud.ExpectRequests("POST", addPath, 1)
		tf.Destroy()
		cloud.ExpectAstraDatabases(0)
	})
}

func TestAnAddThatNeverArrivedIsSentAgain(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	id := cloud.Astra.AddDatabase(shop)
	cloud.Inject(engine.Rule{Effect: engine.Drop, Method: "POST", Times: 1})
	cloud.Workspace(datacenterOf(id, "us-east4")).Apply().HasNoWarnings()
	cloud.ExpectRequests("POST", addPath, 2)
	cloud.ExpectAstraRegions(id, "us-east4")
}

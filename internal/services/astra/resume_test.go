package astra_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/unnest/terraform-provider-unnest/internal/acceptance"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/astra"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/engine"
)

// slowObject is a database or a datacenter whose create a test is going to hold.
type slowObject struct {
	address, path string
	config        func(lines ...string) string
}

func forEachSlowObject(t *testing.T, test func(*acceptance.Cloud, slowObject)) {
	t.Parallel()
	t.Run("database", func(t *testing.T) { test(acceptance.NewCloud(t), slowObject{databaseAddress, databasesPath, database}) })
	for name, switches := range map[string][]engine.Switch{
		"listed datacenter":                     nil,
		"unlisted datacenter":                   {astra.ListedLate},
		"datacenter of a database that is idle": {astra.LeavesActiveLate},
	} {
		t.Run(name, func(t *testing.T) {
			cloud := acceptance.NewCloud(t, switches...)
			id := cloud.Astra.AddDatabase(shop)
			test(cloud, slowObject{address("us-east4"), addPath, func(lines ...string) string { return datacenterOf(id, "us-east4", lines...) }})
		})
	}
}

func TestATimedOutCreateIsResumed(t *testing.T) {
	forEachSlowObject(t, func(cloud *acceptance.Cloud, object slowObject) {
		release := cloud.Hold("POST", object.path)
		tf := cloud.Workspace(object.config(shortCreate))
		tf.Apply().Warns("is still being created", "timeout (5s) ran out")
		tf.State().Holds(object.address).Expect(object.address, map[string]string{"creation_complete": "false", "status": "PENDING"})

		apply := tf.StartApply()
		awaitPolls(cloud)
		release()
		apply.Wait().Succeeds().Plans(acceptance.Actions{object.address: "update"})
		tf.State().Expect(object.address, map[string]string{"creation_complete": "true", "status": "ACTIVE", "pending_operation": ""})
		tf.ExpectEmptyPlan()
		cloud.ExpectRequests("POST", "", 1)
	})
}

func TestAnInterruptedCreateIsResumed(t *testing.T) {
	forEachSlowObject(t, func(cloud *acceptance.Cloud, object slowObject) {
		release := cloud.Hold("POST", object.path)
		tf := cloud.Workspace(object.config())
		apply := tf.StartApply()
		cloud.AwaitRequests("POST", object.path, 1)
		apply.Interrupt().Wait().Warns("is still being created", "Terraform was interrupted")
		tf.State().Holds(object.address)
		tf.Plan().Plans(acceptance.Actions{object.address: "update"})

		release()
		cloud.Settle()
		tf.Apply().Plans(nil)
		tf.State().Expect(object.address, map[string]string{"creation_complete": "true", "status": "ACTIVE"})
		cloud.ExpectRequests("POST", "", 1)
	})
}

func TestAnInterruptAfterALostReplyLeavesNoOrphan(t *testing.T) {
	forEachSlowObject(t, func(cloud *acceptance.Cloud, object slowObject) {
		release := cloud.Hold("POST", object.path)
		cloud.Inject(engine.Rule{Effect: engine.LoseReply, Method: "POST", Path: object.path, Times: 1})
		tf := cloud.Workspace(object.config())
		apply := tf.StartApply()
		cloud.AwaitRequests("POST", object.path, 1)
		apply.Interrupt().Wait().Warns("is still being created")

		// The destroy must wait for what it cannot see yet.
		destroy := tf.StartApply("-destroy")
		awaitPolls(cloud)
		release()
		destroy.Wait().Succeeds().Plans(acceptance.Actions{object.address: "delete"})
		cloud.ExpectRequests("POST", "*/terminate", 1)
	})
}

func TestAFailingFirstReadDoesNotFailTheCreate(t *testing.T) {
	forEachSlowObject(t, func(cloud *acceptance.Cloud, object slowObject) {
		answer := cloud.Inject(engine.Rule{Effect: engine.HoldReply, Method: "POST"})
		tf := cloud.Workspace(object.config())
		apply := tf.StartApply()
		cloud.AwaitRequests("POST", object.path, 1)
		for _, status := range []int{404, 401, 500} {
			cloud.Inject(engine.Rule{Effect: engine.Refuse, Method: "GET", Path: oneDatabase, Status: status, Times: 1})
		}
		answer()
		apply.Wait().Succeeds().HasNoWarnings()
		tf.State().Holds(object.address).Expect(object.address, map[string]string{"creation_complete": "true"})
		cloud.ExpectRequests("POST", "", 1)
	})
}

func TestANewDatabaseThatCannotBeFoundStaysInState(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	appear := cloud.Inject(engine.Rule{Effect: engine.Refuse, Method: "GET", Path: oneDatabase, Status: 404})
	tf := cloud.Workspace(database(shortCreate))
	tf.Apply().Warns("is still being created")
	tf.Plan().Plans(acceptance.Actions{databaseAddress: "update"})
	appear()
	tf.Apply().Plans(nil)
	cloud.ExpectAstraDatabases(1)
}

func TestAnAddThatLeftNoTraceIsCreatedAgain(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	id := cloud.Astra.AddDatabase(shop)
	cloud.Inject(engine.Rule{Effect: engine.FailOperation, Path: addPath, Times: 1})
	tf := cloud.Workspace(datacenterOf(id, "us-east4", shortCreate))
	tf.Apply().Warns("is still being created")

	longAgo := strings.Replace(tf.ReadFile("terraform.tfstate"), tf.State().Get(address("us-east4"), "pending_operation"), "2020-01-01T00:00:00Z", 1)
	tf.WriteFile("terraform.tfstate", longAgo)
	tf.Apply().Warns("failed", "has no datacenter in us-east4").Plans(acceptance.Actions{address("us-east4"): "create"})
	cloud.ExpectAstraRegions(id, "us-east4")
}

func TestAKilledCreateIsPointedOutByTheNextPlan(t *testing.T) {
	cloud := acceptance.NewCloud(t)
	release := cloud.Hold("POST", databasesPath)
	tf := cloud.Workspace(database())
	apply := tf.StartApply()
	cloud.Until("the create", func() bool { return len(cloud.Operations()) == 1 })
	apply.Kill().Wait()
	release()

	block := regexp.MustCompile(`(?s)import \{.*?\}`).FindString(tf.Plan().Warns("already exists").Warnings[0])
	tf.Configure(database(), strings.Replace(block, "unnest_astra_database.NAME", databaseAddress, 1)).Converge()
	cloud.ExpectRequests("POST", "", 1)
}

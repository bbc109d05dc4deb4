package acceptance

import (
	"net/http"
	"strings"

	"github.com/unnest/terraform-provider-unnest/internal/emulator/arm"
)

// GroupID is the ID of Group.
const GroupID = "/subscriptions/" + arm.SubscriptionID + "/resourceGroups/" + Group

// ARM makes a request to Azure as some other tool would, and returns whatever comes.
func (c *Cloud) ARM(method, target, body string) Answer {
	c.t.Helper()
	if !strings.Contains(target, "?") {
		target += "?api-version=2024-06-01"
	}
	return c.Send(method, target, body, http.Header{"Authorization": {"Bearer " + c.Azure.IssueToken(arm.ContributorID)}})
}

// Begin makes a change in Azure from outside Terraform, and does not wait for it.
func (c *Cloud) Begin(method, id, body string) {
	c.t.Helper()
	if answer := c.ARM(method, id, body); answer.Status/100 != 2 {
		c.t.Fatalf("%s %s: %d %s", method, id, answer.Status, answer.Body)
	}
}

// Change makes a change in Azure from outside Terraform, and waits for it.
func (c *Cloud) Change(method, id, body string) {
	c.t.Helper()
	c.Begin(method, id, body)
	c.Settle()
}

// Lock puts a management lock on a scope.
func (c *Cloud) Lock(scope, level string) (unlock func()) {
	id := scope + "/providers/Microsoft.Authorization/locks/test"
	c.Begin(http.MethodPut, id, `{"properties":{"level":"`+level+`"}}`)
	return func() { c.Begin(http.MethodDelete, id, "") }
}

// ExpectExists checks that Azure has an object, and that its body holds each of the texts.
func (c *Cloud) ExpectExists(id string, texts ...string) {
	c.t.Helper()
	answer := c.ARM(http.MethodGet, id, "")
	if answer.Status != http.StatusOK {
		c.t.Fatalf("GET %s: %d %s", id, answer.Status, answer.Body)
	}
	expectTexts(c.t, answer.Body, texts)
}

// ExpectGone checks that Azure does not have an object.
func (c *Cloud) ExpectGone(id string) {
	c.t.Helper()
	if answer := c.ARM(http.MethodGet, id, ""); answer.Status != http.StatusNotFound {
		c.t.Fatalf("GET %s: %d %s, want 404", id, answer.Status, answer.Body)
	}
}

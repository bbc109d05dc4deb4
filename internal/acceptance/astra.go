package acceptance

import (
	"net/http"
	"slices"

	"github.com/unnest/terraform-provider-unnest/internal/emulator/astra"
)

// AstraCall makes a request to Astra as some other tool would, and returns whatever comes.
func (c *Cloud) AstraCall(method, path, body string) Answer {
	c.t.Helper()
	return c.Send(method, path, body, http.Header{"Authorization": {"Bearer " + astra.Token}, "Content-Type": {"application/json"}})
}

// AstraBegin makes a change in Astra from outside Terraform, and does not wait for it.
func (c *Cloud) AstraBegin(method, path, body string) {
	c.t.Helper()
	if answer := c.AstraCall(method, path, body); answer.Status/100 != 2 {
		c.t.Fatalf("%s %s: %d %s", method, path, answer.Status, answer.Body)
	}
}

// SetAstraStatus gives a database a status.
func (c *Cloud) SetAstraStatus(id, status string) {
	c.t.Helper()
	check(c.t, c.Astra.SetStatus(id, status))
}

// ExpectAstraRegions checks that a database exists with exactly these regions besides its primary.
func (c *Cloud) ExpectAstraRegions(id string, want ...string) {
	c.t.Helper()
	databases := c.Astra.Databases()
	at := slices.IndexFunc(databases, func(db astra.Database) bool { return db.ID == id })
	if at < 0 || !slices.Equal(databases[at].AdditionalRegions, slices.Sorted(slices.Values(want))) {
		c.t.Fatalf("Astra has %+v, want %s with the further regions %q", databases, id, want)
	}
}

// ExpectAstraDatabases checks how many databases are not terminated.
func (c *Cloud) ExpectAstraDatabases(want int) {
	c.t.Helper()
	if got := len(c.Astra.Databases()); got != want {
		c.t.Fatalf("Astra has %d databases, want %d", got, want)
	}
}

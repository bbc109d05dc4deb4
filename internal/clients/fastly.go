package clients

import (
	"net/http"

	"github.com/unnest/terraform-provider-unnest/internal/api/fastly"
)

// Fastly returns the client of Fastly's API.
func (c *Clients) Fastly() (*fastly.Client, error) {
	return c.fastly.get(c, func(httpClient *http.Client) (*fastly.Client, error) {
		return fastly.Connect(c.config.Fastly, httpClient, c.config.UserAgent)
	})
}

package clients

import (
	"net/http"

	"github.com/unnest/terraform-provider-unnest/internal/api/astra"
)

// Astra returns the client of Astra's DevOps API.
func (c *Clients) Astra() (*astra.Client, error) {
	return c.astra.get(c, func(httpClient *http.Client) (*astra.Client, error) {
		return astra.Connect(c.config.Astra, httpClient, c.config.UserAgent)
	})
}

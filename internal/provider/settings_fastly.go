package provider

import "github.com/unnest/terraform-provider-unnest/internal/api/fastly"

func fastlySettings(c *fastly.Config) settings {
	return settings{
		secret(&c.APIKey, "fastly_api_key", "A Fastly API token.", "FASTLY_API_KEY", "FASTLY_API_TOKEN"),
		text(&c.APIURL, "fastly_api_url", "The URL of Fastly's API.", "FASTLY_API_URL").withDefault(fastly.DefaultURL),
	}
}

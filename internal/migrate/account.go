package migrate

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/unnest/terraform-provider-unnest/internal/api/cosmosdb"
	"github.com/unnest/terraform-provider-unnest/internal/azure"
)

var accountSource = source{
	provider:   "azurerm",
	signIn:     azureSignIn,
	parentType: "unnest_cosmosdb_account",
	link:       "cosmosdb_account_id",
	nested:     "geo_location",
	whyTaken: "Cosmos DB accounts are always taken over. Even with ignore_changes = [geo_location], a tag edit\n" +
		"in azurerm deletes a region whose priority has moved.",
	split: splitAccount,
	successor: func(attribute string) string {
		switch {
		case strings.HasSuffix(attribute, "_key"), strings.Contains(attribute, "connection_string"):
			return "the data source unnest_cosmosdb_account_keys"
		case strings.HasSuffix(attribute, "_endpoints"):
			return "the data source unnest_cosmosdb_account"
		case attribute == "geo_location":
			return "regions of the data source unnest_cosmosdb_account"
		}
		return ""
	},
}

type geoLocation struct {
	Location      string `json:"location"`
	Priority      int    `json:"failover_priority"`
	ZoneRedundant bool   `json:"zone_redundant"`
}

func splitAccount(id string, account attributes) ([]child, error) {
	accountID, err := cosmosdb.ParseAccountID(id)
	if err != nil {
		return nil, errors.New("its id is not that of an account")
	}
	var regions []geoLocation
	var location string
	if err := cmp.Or(account.get("geo_location", &regions), account.get("location", &location), translateAccount(account)); err != nil {
		return nil, err
	}
	slices.SortStableFunc(regions, func(a, b geoLocation) int { return cmp.Compare(a.Priority, b.Priority) })
	order := make([]string, len(regions))
	for i, region := range regions {
		order[i] = azure.NormalLocation(region.Location)
	}
	if len(order) == 0 || slices.Contains(order, "") {
		return nil, errors.New("its geo_location does not name its regions")
	}

	// An import makes the same choice: the account's own location, else the write region.
	home := slices.Index(order, azure.NormalLocation(location))
	if home < 0 {
		home = 0
		account.set("home_location", order[home])
	}
	account.set("zone_redundant", regions[home].ZoneRedundant)

	var children []child
	for i, region := range regions {
		if i == home {
			continue
		}
		settings := []setting{text("location", order[i])}
		if region.ZoneRedundant {
			settings = append(settings, setting{name: "zone_redundant", value: cty.True})
		}
		children = append(children, child{"unnest_cosmosdb_region", order[i], cosmosdb.RegionID{Account: accountID, Location: order[i]}.ID(), settings})
	}
	if len(order) > 1 {
		settings := []setting{{name: "locations", value: texts(order)}}
		children = append(children, child{"unnest_cosmosdb_failover_order", "order", cosmosdb.OrderID{Account: accountID}.ID(), settings})
	}
	return children, nil
}

// translateAccount brings the deprecated arguments of azurerm 4, and those of azurerm 3, into our form.
func translateAccount(account attributes) error {
	account.rename("enable_automatic_failover", "automatic_failover_enabled")
	account.rename("enable_free_tier", "free_tier_enabled")
	account.rename("enable_multiple_write_locations", "multiple_write_locations_enabled")
	account.rename("managed_hsm_key_id", "key_vault_key_id") // Azure keeps both in one property
	var ranges string
	if account.get("ip_range_filter", &ranges) == nil && ranges != "" {
		account.set("ip_range_filter", strings.Split(strings.ReplaceAll(ranges, " ", ""), ","))
	}

	var keysDisabled *bool
	var policies []struct {
		Level string `json:"consistency_level"`
	}
	err := cmp.Or(account.take("local_authentication_disabled", &keysDisabled), account.get("consistency_policy", &policies))
	if keysDisabled != nil {
		account.set("local_authentication_enabled", !*keysDisabled)
	}
	if len(policies) == 1 && !strings.EqualFold(policies[0].Level, "BoundedStaleness") {
		account.set("consistency_policy", policies) // without the bounds, which would be warned of
	}
	return err
}

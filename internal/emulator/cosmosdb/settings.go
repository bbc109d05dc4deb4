package cosmosdb

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/unnest/terraform-provider-unnest/internal/emulator/engine"
)

// defaultSettings are those of a new account [recorded].
func defaultSettings() settings {
	s := settings{
		PublicNetworkAccess: "Enabled", NetworkACLBypass: "None", MinimalTLSVersion: "Tls12", DefaultIdentity: "FirstPartyIdentity",
		Consistency: consistency{"Session", 5, 100}, Backup: backup{Type: "Periodic", Periodic: periodicMode{240, 8, "Geo"}},
	}
	s.Analytical.SchemaType = "WellDefined"
	return s
}

// merged returns the settings after a request's properties. What they omit is kept [recorded], and a
// list is replaced whole [docs].
func (s settings) merged(properties json.RawMessage) (settings, error) {
	if len(properties) == 0 {
		return s, nil
	}
	var lists settings
	if err := json.Unmarshal(properties, &lists); err != nil {
		return s, err
	}
	next := s
	next.Capabilities, next.Subnets, next.IPRules, next.CORS, next.BypassIDs = nil, nil, nil, nil, nil
	_ = json.Unmarshal(properties, &next) // it has just been read
	next.Capabilities, next.Subnets = givenOr(lists.Capabilities, s.Capabilities), givenOr(lists.Subnets, s.Subnets)
	next.IPRules, next.CORS, next.BypassIDs = givenOr(lists.IPRules, s.IPRules), givenOr(lists.CORS, s.CORS), givenOr(lists.BypassIDs, s.BypassIDs)

	if next.Consistency.Level != "BoundedStaleness" { // whatever was sent [report]
		next.Consistency.Interval, next.Consistency.Prefix = 5, 100
	}
	if next.Backup.Type == "Continuous" { // [docs]
		next.Backup.Periodic, next.Backup.Continuous.Tier = periodicMode{}, cmp.Or(next.Backup.Continuous.Tier, "Continuous30Days")
	}
	for i, rule := range next.Subnets { // the group and the subnet come back in lower case [recorded]
		if segments := strings.Split(rule.ID, "/"); len(segments) == 11 {
			segments[4], segments[10] = strings.ToLower(segments[4]), strings.ToLower(segments[10])
			next.Subnets[i].ID = strings.Join(segments, "/")
		}
	}
	return next, nil
}

func givenOr[T any](given, kept []T) []T {
	if given != nil {
		return given
	}
	return append([]T{}, kept...)
}

func (s settings) has(name string) bool { return slices.Contains(s.Capabilities, capability{name}) }

// check has the rules that hold of any account with so many regions [docs; wording].
func (s settings) check(regions int) *engine.Failure {
	leastInterval, leastPrefix := 5, 10
	if regions > 1 {
		leastInterval, leastPrefix = 300, 100000
	}
	bounded := s.Consistency.Level == "BoundedStaleness"
	switch {
	case s.OfferType != "Standard":
		return badRequest("DatabaseAccountOfferType is required.")
	case s.has("EnableServerless") && regions > 1:
		return badRequest("Serverless accounts do not support multiple regions.")
	case s.has("EnableServerless") && s.MultiWrite:
		return badRequest("Serverless accounts do not support multiple write locations(i.e. EnableMultipleWriteLocations=true).")
	case s.Consistency.Level == "Strong" && s.MultiWrite:
		return badRequest("Accounts configured with default consistency level as 'Strong' cannot be enabled for multiple write locations(i.e. EnableMultipleWriteLocations=true).")
	case bounded && s.Consistency.Prefix < leastPrefix:
		return badRequest("MaxStalenessPrefix should be greater than or equal to %d and less than or equal to 2147483647", leastPrefix)
	case bounded && (s.Consistency.Interval < leastInterval || s.Consistency.Interval > 86400):
		return badRequest("MaxStalenessInterval should be greater than or equal to %d sec and less than or equal to 86400 sec", leastInterval)
	}
	return nil
}

// checkChange has the rules about what an existing account cannot become [report; wording].
func (s settings) checkChange(next settings) *engine.Failure {
	for _, c := range s.Capabilities {
		if !next.has(c.Name) && c.Name != "DisableRateLimitingResponses" && c.Name != "EnableMongoRetryableWrites" {
			return badRequest("Update of %s capability is not allowed.", c.Name)
		}
	}
	for _, name := range []string{"EnableServerless", "EnableMongo", "EnableCassandra", "EnableGremlin", "EnableTable"} {
		if next.has(name) && !s.has(name) {
			return badRequest("Update of %s capability is not allowed.", name)
		}
	}
	onlyMultiWrite, onlyBackup := s, s
	onlyMultiWrite.MultiWrite, onlyBackup.Backup = next.MultiWrite, next.Backup
	switch {
	case next.FreeTier != s.FreeTier:
		return badRequest("Cannot update FreeTier property for existing account.")
	case s.AnalyticalStorage && !next.AnalyticalStorage, s.Backup.Type == "Continuous" && next.Backup.Type != "Continuous", s.KeyVaultKeyURI != next.KeyVaultKeyURI:
		return badRequest("The requested change is not supported for an existing account.") // [assumed]
	case next.MultiWrite != s.MultiWrite && !next.equal(onlyMultiWrite):
		return badRequest("Cannot update EnableMultipleWriteLocations and other properties at the same time.") // the wording is [assumed]
	case next.Backup.Type != s.Backup.Type && !next.equal(onlyBackup):
		return badRequest("Cannot update continuous backup mode and other properties at the same time.")
	}
	return nil
}

func (s settings) equal(other settings) bool { return reflect.DeepEqual(s, other) }

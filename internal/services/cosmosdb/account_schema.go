package cosmosdb

import (
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/unnest/terraform-provider-unnest/internal/api/arm"
	"github.com/unnest/terraform-provider-unnest/internal/arguments"
	"github.com/unnest/terraform-provider-unnest/internal/azure"
)

const (
	kindSQL   = "GlobalDocumentDB"
	kindMongo = "MongoDB"

	offerStandard      = "Standard"
	defaultTLS         = "Tls12"
	firstPartyIdentity = "FirstPartyIdentity"
	systemIdentity     = "SystemAssignedIdentity"
	userIdentityPrefix = "UserAssignedIdentity="

	subnetForm = arm.GroupForm + "/providers/Microsoft.Network/virtualNetworks/{network}/subnets/{subnet}"
)

var (
	kinds         = arguments.Choices{kindSQL, kindMongo, "Parse"}
	tlsVersions   = arguments.Choices{"Tls", "Tls11", defaultTLS}
	schemaTypes   = arguments.Choices{"WellDefined", "FullFidelity"}
	mongoVersions = arguments.Choices{"3.2", "3.6", "4.0", "4.2", "5.0", "6.0", "7.0"}

	accountName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{1,48}[a-z0-9]$`)
)

// accountSchema is what Azure knows of an account, and so what the data source shows too.
func accountSchema() map[string]*schema.Schema {
	attributes := map[string]*schema.Schema{
		"name": {
			Type: schema.TypeString, Required: true, ForceNew: true, ValidateDiagFunc: arguments.Check(checkAccountName),
			Description: "The account's name. It is 3 to 50 lower-case letters, digits and hyphens, and unique across Azure. Changing it replaces the account.",
		},
		"resource_group_name": azure.ResourceGroupName(),
		"location": azure.Location(&schema.Schema{
			Required: true, ForceNew: true,
			Description: "Where Azure keeps the account's record. It need not be one of its regions, and a failover does not move it. Changing it replaces the account.",
		}),
		"kind": arguments.Choice(&schema.Schema{
			Optional: true, ForceNew: true, Default: kindSQL,
			Description: "`GlobalDocumentDB`, `MongoDB` or `Parse`. Changing it replaces the account. Defaults to `GlobalDocumentDB`.",
		}, kinds...),
		"offer_type": arguments.Choice(&schema.Schema{Optional: true, Default: offerStandard, Description: "Always `Standard`."}, offerStandard),
		"tags":       azure.Tags(),
		"identity":   azure.ManagedIdentityBlock(),
		"default_identity_type": arguments.AnyCase(&schema.Schema{
			Optional: true, Default: firstPartyIdentity, ValidateDiagFunc: arguments.Check(checkDefaultIdentity),
			Description: "The identity that reads the key: `FirstPartyIdentity`, `SystemAssignedIdentity` or `UserAssignedIdentity={ID}`. Defaults to the first.",
		}),
		"key_vault_key_id": arguments.Equivalent(&schema.Schema{
			Optional: true, ValidateFunc: validation.IsURLWithHTTPS, Description: "The URL of a customer-managed key, without its version. It cannot be changed.",
		}, azure.SameKeyURL),
		"mongo_server_version": {
			Type: schema.TypeString, Optional: true, Computed: true, Description: "The MongoDB version, from `3.2` to `7.0`.",
			ValidateDiagFunc: arguments.Check(func(text string) error { return mongoVersions.Validate(mongoVersion(text)) }),
			StateFunc:        func(text any) string { return mongoVersion(text.(string)) },
		},
		"minimal_tls_version": arguments.Choice(&schema.Schema{
			Optional: true, Default: defaultTLS, Description: "`Tls`, `Tls11` or `Tls12`. Defaults to `Tls12`.",
		}, tlsVersions...),
		"analytical_storage": keptIfOmitted(arguments.Block("The analytical store's settings.", map[string]*schema.Schema{
			"schema_type": arguments.Choice(&schema.Schema{Required: true, Description: "`WellDefined` or `FullFidelity`."}, schemaTypes...),
		})),
		"capacity": keptIfOmitted(arguments.Block("The limit on throughput.", map[string]*schema.Schema{
			"total_throughput_limit": {Type: schema.TypeInt, Required: true, ValidateFunc: validation.IntAtLeast(-1), Description: "In RU/s, or -1 for no limit."},
		})),
		"consistency_policy":     consistencySchema(),
		"capabilities":           capabilitiesSchema(),
		"backup":                 backupSchema(),
		"cors_rule":              corsSchema(),
		"ip_range_filter":        ipFilterSchema(),
		"virtual_network_rule":   subnetRulesSchema(),
		"network_acl_bypass_ids": unorderedList(&schema.Schema{Optional: true, Description: "The IDs of resources that may pass the firewall."}),
		"endpoint":               arguments.Computed(schema.TypeString, "The account's URL."),
	}
	for _, flag := range flags {
		attributes[flag.argument] = arguments.Flag(flag.byDefault, flag.description)
	}
	// Left out, it must not switch keys back on in an account that was imported without them.
	attributes[attrLocalAuth] = &schema.Schema{
		Type: schema.TypeBool, Optional: true, Computed: true,
		Description: "Whether keys work. Left out, a new account gets `true` and an existing one keeps what it has.",
	}
	return attributes
}

func keptIfOmitted(s *schema.Schema) *schema.Schema {
	s.Computed = true
	s.Description += " Left out, it keeps what the account has."
	return s
}

// mongoVersion restores the ".0" that HCL drops from a number.
func mongoVersion(text string) string {
	if text = strings.TrimSpace(text); len(text) == 1 {
		return text + ".0"
	}
	return text
}

func checkAccountName(name string) error {
	if !accountName.MatchString(name) {
		return fmt.Errorf("%q is not an account name: it must be 3 to 50 lower-case letters, digits and hyphens, with no hyphen first or last", name)
	}
	return nil
}

func checkDefaultIdentity(text string) error {
	if _, isUser := userOfDefaultIdentity(text); isUser || strings.EqualFold(text, firstPartyIdentity) || strings.EqualFold(text, systemIdentity) {
		return nil
	}
	return fmt.Errorf("%q is not %s, %s or %s{ID}", text, firstPartyIdentity, systemIdentity, userIdentityPrefix)
}

// userOfDefaultIdentity returns the ID in a default identity, in lower case.
func userOfDefaultIdentity(text string) (id string, ok bool) {
	rest, ok := strings.CutPrefix(strings.ToLower(text), strings.ToLower(userIdentityPrefix))
	id, _, _ = strings.Cut(rest, "&") // a federated client ID may follow
	return id, ok && id != ""
}

// unorderedList keeps azurerm's type for a list of strings whose order and case mean nothing.
func unorderedList(s *schema.Schema) *schema.Schema {
	s.Type = schema.TypeList
	s.Elem = &schema.Schema{Type: schema.TypeString, DiffSuppressFunc: func(key, _, _ string, d *schema.ResourceData) bool {
		list := key[:strings.LastIndex(key, ".")]
		prior, planned := arguments.Prior(d).Strings(list), arguments.Planned(d).Strings(list)
		return len(prior) == len(planned) && arguments.SameSet(prior, planned)
	}}
	return s
}

func corsSchema() *schema.Schema {
	list := func(what string) *schema.Schema {
		return unorderedList(&schema.Schema{Required: true, Description: "The " + what + "."})
	}
	return arguments.Block("The CORS rule.", map[string]*schema.Schema{
		"allowed_origins":    list("origins that may call"),
		"allowed_methods":    list("methods that they may use"),
		"allowed_headers":    list("headers that they may send"),
		"exposed_headers":    list("headers that they may read"),
		"max_age_in_seconds": {Type: schema.TypeInt, Optional: true, ValidateFunc: validation.IntAtLeast(0), Description: "How long a preflight's answer may be cached."},
	})
}

func ipFilterSchema() *schema.Schema {
	return &schema.Schema{
		Type: schema.TypeSet, Optional: true, Description: "The IPv4 addresses and CIDR ranges that may connect.",
		Elem: &schema.Schema{Type: schema.TypeString, ValidateDiagFunc: arguments.Check(func(text string) error {
			if !strings.Contains(text, "/") {
				text += "/32"
			}
			if prefix, err := netip.ParsePrefix(text); err != nil || !prefix.Addr().Is4() {
				return errors.New("expected an IPv4 address or a CIDR range, with no spaces")
			}
			return nil
		})},
	}
}

func subnetRulesSchema() *schema.Schema {
	const ignoreMissing = "ignore_missing_vnet_service_endpoint"
	return &schema.Schema{
		Type: schema.TypeSet, Optional: true, Description: "The subnets that may connect.",
		Set: func(rule any) int {
			attributes := rule.(map[string]any)
			return schema.HashString(strings.ToLower(fmt.Sprint(attributes["id"], attributes[ignoreMissing] == true)))
		},
		Elem: &schema.Resource{Schema: map[string]*schema.Schema{
			"id": {
				Type: schema.TypeString, Required: true, DiffSuppressFunc: arguments.Suppress(strings.EqualFold), Description: "The subnet's ID.",
				ValidateDiagFunc: arguments.Check(func(id string) error { _, err := subnetForm.Parse(id); return err }),
			},
			ignoreMissing: arguments.Flag(false, "Whether to add the rule before the subnet has a service endpoint."),
		}},
	}
}

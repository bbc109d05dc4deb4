package fastly

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/api/fastly"
	"github.com/unnest/terraform-provider-unnest/internal/arguments"
)

var serviceDomains = childType[fastly.ServiceDomain]{
	Type: "unnest_fastly_service_domain",
	Description: "A classic domain of a Fastly service. It is written to the service's draft, and goes live with `unnest_fastly_activation`. " +
		"Accounts made since 16 September 2025 have only `unnest_fastly_domain`.",
	Kind: fastly.ServiceDomainKind,
	Schema: func() map[string]*schema.Schema {
		return map[string]*schema.Schema{
			"name":    domainName(),
			"comment": {Type: schema.TypeString, Optional: true, Description: "A note about the domain."},
		}
	},
	Expand: func(values arguments.Values) fastly.ServiceDomain {
		return fastly.ServiceDomain{Name: fastly.CanonicalHost(values.String("name")), Comment: values.String("comment")}
	},
	Save: func(d *schema.ResourceData, domain fastly.ServiceDomain) error {
		return d.Set("comment", domain.Comment)
	},
	List:   (*fastly.Client).ServiceDomains,
	Create: (*fastly.Client).CreateServiceDomain,
	Update: (*fastly.Client).UpdateServiceDomain,
	Delete: (*fastly.Client).DeleteServiceDomain,
}

func domainName() *schema.Schema {
	return arguments.Spelled(&schema.Schema{
		Required: true, ForceNew: true, ValidateDiagFunc: arguments.Check(fastly.CheckHost),
		Description: "The domain's name, such as `www.example.com`, in any letter case. Changing it replaces the domain.",
	}, fastly.CanonicalHost)
}

package cosmosdb

import (
	"strings"

	"github.com/unnest/terraform-provider-unnest/internal/api/cosmosdb"
)

const (
	attrMultiWrite = "multiple_write_locations_enabled"
	attrFreeTier   = "free_tier_enabled"
	attrAnalytical = "analytical_storage_enabled"
	attrLocalAuth  = "local_authentication_enabled"
)

type properties = cosmosdb.Properties

// flag is a bool argument of an account. Azure's default is also the argument's.
type flag struct {
	argument    string
	byDefault   bool
	description string
	// unusual reports whether an account differs from the default, and put writes that.
	unusual func(*properties) bool
	put     func(p *properties, unusual bool)
}

// boolFlag is kept in a property that is false by default, and so negated if the argument is true.
func boolFlag(argument string, byDefault bool, property func(*properties) **bool, description string) flag {
	return flag{argument, byDefault, description,
		func(p *properties) bool { return *property(p) != nil && **property(p) },
		func(p *properties, unusual bool) { *property(p) = &unusual },
	}
}

// wordFlag is kept in a property that holds one of two words.
func wordFlag(argument string, byDefault bool, property func(*properties) *string, usual, other, description string) flag {
	return flag{argument, byDefault, description,
		func(p *properties) bool { return *property(p) != "" && !strings.EqualFold(*property(p), usual) },
		func(p *properties, unusual bool) {
			if *property(p) = usual; unusual {
				*property(p) = other
			}
		},
	}
}

var flags = []flag{
	boolFlag("automatic_failover_enabled", false, func(p *properties) **bool { return &p.AutomaticFailover },
		"Whether Azure moves the write region by itself in an outage."),
	boolFlag(attrMultiWrite, false, func(p *properties) **bool { return &p.MultiWrite },
		"Whether every region takes writes. It excludes `Strong` consistency."),
	boolFlag(attrFreeTier, false, func(p *properties) **bool { return &p.FreeTier },
		"Whether the account has the free tier. It cannot be changed."),
	boolFlag("is_virtual_network_filter_enabled", false, func(p *properties) **bool { return &p.SubnetFilter },
		"Whether the subnet rules apply."),
	boolFlag("access_key_metadata_writes_enabled", true, func(p *properties) **bool { return &p.DisableKeyMetadataWrites },
		"Whether keys may change databases, containers and throughput."),
	boolFlag(attrLocalAuth, true, func(p *properties) **bool { return &p.DisableLocalAuth }, ""),
	boolFlag("partition_merge_enabled", false, func(p *properties) **bool { return &p.PartitionMerge },
		"Whether partitions may be merged."),
	boolFlag("burst_capacity_enabled", false, func(p *properties) **bool { return &p.BurstCapacity },
		"Whether idle throughput may be used for bursts."),
	boolFlag(attrAnalytical, false, func(p *properties) **bool { return &p.AnalyticalStorage },
		"Whether the account has an analytical store. It cannot be turned off again."),
	wordFlag("public_network_access_enabled", true, func(p *properties) *string { return &p.PublicNetworkAccess }, "Enabled", "Disabled",
		"Whether the account can be reached from public networks."),
	wordFlag("network_acl_bypass_for_azure_services", false, func(p *properties) *string { return &p.NetworkACLBypass }, "None", "AzureServices",
		"Whether Azure services may pass the firewall."),
}

func (f flag) field() field {
	return field{
		Same: func(have, want accountSettings) bool { return have.flags[f.argument] == want.flags[f.argument] },
		Put: func(r *cosmosdb.Request, want accountSettings) {
			f.put(&r.Properties, want.flags[f.argument] != f.byDefault)
		},
	}
}

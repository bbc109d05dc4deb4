package appconfiguration

import (
	"slices"

	"github.com/unnest/terraform-provider-unnest/internal/arguments"
)

// sku is a store's tier, in lower case.
type sku string

const (
	skuFree      = "free"
	skuDeveloper = "developer"
	skuStandard  = "standard"
	skuPremium   = "premium"
)

// skus is in ascending order.
var skus = arguments.Choices{skuFree, skuDeveloper, skuStandard, skuPremium}

func skuOf(name string) sku { return sku(skus.Canonical(name)) }

// basic reports whether the tier lacks replicas, soft delete and customer-managed keys.
func (s sku) basic() bool { return s == skuFree || s == skuDeveloper }

// canBecome reports whether Azure makes the change in place: any upgrade, and one downgrade.
func (s sku) canBecome(next sku) bool {
	return slices.Index(skus, string(next)) >= slices.Index(skus, string(s)) || s == skuPremium && next == skuStandard
}

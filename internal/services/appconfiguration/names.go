package appconfiguration

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/unnest/terraform-provider-unnest/internal/api/appconfig"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
)

const maxNamePair = 60

var (
	storeName   = regexp.MustCompile(`^[a-zA-Z0-9-]{5,50}$`)
	replicaName = regexp.MustCompile(`^[a-zA-Z0-9]{1,50}$`)
)

func checkStoreName(name string) error {
	switch {
	case !storeName.MatchString(name):
		return fmt.Errorf("%q is not a store name: it must be 5 to 50 letters, digits and hyphens", name)
	case strings.HasPrefix(name, "-"), strings.HasSuffix(name, "-"), strings.Contains(name, "---"):
		return fmt.Errorf("%q is not a store name: it may not start or end with a hyphen, nor have three in a row", name)
	}
	return nil
}

func checkReplicaName(name string) error {
	if !replicaName.MatchString(name) {
		return fmt.Errorf("%q is not a replica name: it must be 1 to 50 letters and digits, with no hyphens", name)
	}
	return nil
}

func checkNamePair(id appconfig.ReplicaID) error {
	length := len(id.Store.Name) + len(id.Name)
	if length <= maxNamePair {
		return nil
	}
	return &lifecycle.Problem{
		Summary: fmt.Sprintf("The name of %s is too long", id),
		Detail: fmt.Sprintf("A store's name and its replica's may have %d characters together, and these have %d. Shorten the replica's name to %d.",
			maxNamePair, length, maxNamePair-len(id.Store.Name)),
		Attribute: "name",
	}
}

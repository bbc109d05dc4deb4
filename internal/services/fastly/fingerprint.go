package fastly

import (
	"fmt"
	"regexp"

	"github.com/unnest/terraform-provider-unnest/internal/api/fastly"
)

const attrFingerprint = "fingerprint"

var fingerprintPattern = regexp.MustCompile(`^([a-z_]+)/(.+)@\d+$`)

// fingerprint names the version that was written, not the content: a repair of drift restores the
// old content, and must still reach the activation as a change.
func fingerprint(id fastly.ChildID, version int) string {
	return fmt.Sprintf("%s/%s@%d", id.Kind.Noun, id.Name, version)
}

// parseFingerprint returns the child that a trigger stands for. A trigger may also be any other text.
func parseFingerprint(service fastly.ServiceID, trigger string) (id fastly.ChildID, ok bool) {
	match := fingerprintPattern.FindStringSubmatch(trigger)
	for _, t := range childTypes {
		if match != nil && match[1] == t.kind().Noun {
			return t.kind().Child(service, match[2]), true
		}
	}
	return id, false
}

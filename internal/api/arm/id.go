package arm

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/hashicorp/go-azure-helpers/resourcemanager/resourceids"
)

// IDForm is the shape of an ID, with a {placeholder} for each name.
type IDForm string

// GroupForm starts the ID of everything that lives in a resource group.
const GroupForm IDForm = "/subscriptions/{subscription}/resourceGroups/{group}"

// Parse returns the names in text, in order. The fixed segments may have any casing.
func (f IDForm) Parse(text string) ([]string, error) {
	malformed := fmt.Errorf("%q is not an ID of the form %s", text, f)
	parsed, err := resourceids.NewParserFromResourceIdType(f).Parse(strings.TrimSuffix(strings.TrimSpace(text), "/"), true)
	if err != nil {
		return nil, malformed
	}
	var names []string
	for _, segment := range f.Segments() {
		if segment.Type == resourceids.UserSpecifiedSegmentType {
			names = append(names, parsed.Parsed[segment.Name])
		}
	}
	if slices.ContainsFunc(names, func(name string) bool { return strings.Trim(name, ". ") == "" }) {
		return nil, malformed
	}
	return names, nil
}

// Format fills the placeholders with names, in order.
func (f IDForm) Format(names ...string) string {
	segments := strings.Split(string(f), "/")
	for i, segment := range segments {
		if strings.HasPrefix(segment, "{") {
			segments[i], names = names[0], names[1:]
		}
	}
	return strings.Join(segments, "/")
}

// Segments implements resourceids.ResourceId.
func (f IDForm) Segments() []resourceids.Segment {
	var segments []resourceids.Segment
	for segment := range strings.SplitSeq(strings.TrimPrefix(string(f), "/"), "/") {
		if strings.HasPrefix(segment, "{") {
			segments = append(segments, resourceids.UserSpecifiedSegment(segment, segment))
		} else {
			segments = append(segments, resourceids.StaticSegment(segment, segment, segment))
		}
	}
	return segments
}

// FromParseResult implements resourceids.ResourceId; a form holds no names.
func (IDForm) FromParseResult(resourceids.ParseResult) error { return nil }

// ID implements resourceids.ResourceId.
func (f IDForm) ID() string { return string(f) }

func (f IDForm) String() string { return string(f) }

// Target is the path and query of a request for id. Names stay text: "?" and "#" are escaped.
func Target(id, apiVersion string) string {
	return (&url.URL{Path: id, RawQuery: "api-version=" + apiVersion}).RequestURI()
}

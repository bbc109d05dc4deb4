package fastly

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// mark, in a version's comment, says that we made the version. It names the version itself because
// a clone inherits the comment. Every later release must be able to read it.
type mark struct {
	number int
	// base is the version that was cloned, or 0.
	base int
}

var markPattern = regexp.MustCompile(`\[unnest draft ([1-9]\d{0,8}), base (0|[1-9]\d{0,8})\]`)

// parseMark reads the first mark, so one in a user's comment, which follows ours, counts for nothing.
func parseMark(comment string) (m mark, found bool) {
	match := markPattern.FindStringSubmatch(comment)
	if match == nil {
		return m, false
	}
	m.number, _ = strconv.Atoi(match[1]) // the pattern admits only what fits
	m.base, _ = strconv.Atoi(match[2])
	return m, true
}

func (m mark) comment(users string) string {
	return strings.TrimSpace(fmt.Sprintf("[unnest draft %d, base %d] %s", m.number, m.base, users))
}

package migrate

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// attributes are an object's values, each decoded only when it is wanted. So no key is ever decoded.
type attributes map[string]json.RawMessage

// get decodes an attribute, and leaves into alone if there is none.
func (a attributes) get(name string, into any) error {
	if !isNull(a[name]) && json.Unmarshal(a[name], into) != nil {
		return fmt.Errorf("its %s is not of the expected type", name)
	}
	return nil
}

// take is get for an attribute that is then dealt with.
func (a attributes) take(name string, into any) error {
	defer delete(a, name)
	return a.get(name, into)
}

func (a attributes) set(name string, value any) { a[name] = encode(value) }

// rename gives an attribute's value to its successor, unless that has one.
func (a attributes) rename(old, successor string) {
	if isEmpty(a[successor]) && !isNull(a[old]) {
		a[successor] = a[old]
	}
	delete(a, old)
}

func encode(value any) json.RawMessage {
	encoded, _ := json.Marshal(value) // it cannot fail on what came from JSON
	return encoded
}

func isNull(value json.RawMessage) bool { return len(value) == 0 || string(value) == "null" }

func isEmpty(value json.RawMessage) bool {
	return isNull(value) || slices.Contains([]string{`""`, "[]", "{}"}, strings.Join(strings.Fields(string(value)), ""))
}

// Package migrate turns the state of providers that nest their children into configuration for
// ours. It only reads its input: it edits no state and calls no API.
package migrate

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// Options choose how much is taken over.
type Options struct {
	// TakeParents also takes the parents that the other provider could go on managing.
	TakeParents bool
}

// Result is the configuration to add, and what the user must do with it.
type Result struct {
	HCL   []byte
	Steps string
}

// Run reads a state file of version 4, or the output of "terraform show -json".
func Run(input io.Reader, options Options) (Result, error) {
	read, err := readState(input)
	if err != nil {
		return Result{}, err
	}
	groups, err := groupsOf(read, options)
	if err != nil {
		return Result{}, err
	}
	if len(groups) == 0 {
		return Result{}, fmt.Errorf("nothing to migrate: the state has none of %s", strings.Join(slices.Sorted(maps.Keys(sources)), ", "))
	}

	m := newMigration(read, groups)
	if len(m.declarations) == 0 {
		return Result{}, errors.New("nothing to migrate: no parent in the state has a child that is not ours already; --take-parents takes the parents themselves")
	}
	return Result{HCL: m.hcl(), Steps: m.steps()}, nil
}

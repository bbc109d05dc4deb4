package migrate

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxInputBytes is the size of the largest state that is read.
const MaxInputBytes = 512 << 20

const howToGetState = `give it the output of "terraform state pull" or of "terraform show -json"`

var errTooLarge = fmt.Errorf("the input is larger than the limit of %d MiB", MaxInputBytes>>20)

// input holds what tells the kinds of input apart, and the resources of a state file.
type input struct {
	Version       json.Number     `json:"version"`
	Lineage       string          `json:"lineage"`
	Resources     []fileResource  `json:"resources"`
	FormatVersion string          `json:"format_version"`
	PlannedValues json.RawMessage `json:"planned_values"`
	EncryptedData json.RawMessage `json:"encrypted_data"`
}

// readState never quotes the input in an error, since state holds secrets.
func readState(r io.Reader) (state, error) {
	content, err := readText(r)
	if err != nil {
		return state{}, err
	}
	var in input
	var syntax *json.SyntaxError
	switch err := json.Unmarshal(content, &in); {
	case len(content) == 0:
		return state{}, errors.New("the input is empty; " + howToGetState)
	case errors.As(err, &syntax):
		return state{}, fmt.Errorf("the input is not Terraform state: it stops being JSON at byte %d of %d; %s", syntax.Offset, len(content), howToGetState)
	case in.EncryptedData != nil:
		return state{}, errors.New(`the input is encrypted state; give it the output of "tofu state pull"`)
	case in.PlannedValues != nil:
		return state{}, errors.New("the input is a plan, not state; " + howToGetState + ", with no plan file")
	case err == nil && in.FormatVersion != "":
		return stateOfShow(content)
	case err == nil && in.Version == "4":
		return stateOfFile(in.Resources)
	case in.Lineage != "" && in.Version != "4":
		return state{}, fmt.Errorf("the input is state of format version %q, and only version 4 is read; %s", in.Version, howToGetState)
	}
	return state{}, errors.New("the input is not Terraform state; " + howToGetState)
}

func readText(r io.Reader) ([]byte, error) {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > MaxInputBytes {
			return nil, errTooLarge
		}
	}
	limited := &io.LimitedReader{R: r, N: MaxInputBytes + 1}
	content, err := io.ReadAll(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)))
	if limited.N == 0 {
		return nil, errTooLarge
	}
	return content, err
}

package migrate

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfjson "github.com/hashicorp/terraform-json"
)

// state is what both forms of input say of the managed resources.
type state struct {
	objects []object
	// knowsAliases is false for the output of "terraform show -json", which leaves them out.
	knowsAliases bool
}

// object is one instance of a managed resource.
type object struct {
	module             modulePath
	resourceType, name string
	key                key
	provider           providerConfig
	tainted, deposed   bool
	dependencies       []string
	// sensitive names the attributes that hold a value marked so.
	sensitive  []string
	attributes json.RawMessage
}

func (o object) block() string   { return o.resourceType + "." + o.name }
func (o object) address() string { return o.module.prefix() + o.block() + o.key.String() }

// locate reads the parts of an object's address, and refuses any that would not be a name in HCL.
func (o *object) locate(module string, index json.RawMessage) (err error) {
	if !hclsyntax.ValidIdentifier(o.resourceType) || !hclsyntax.ValidIdentifier(o.name) {
		return fmt.Errorf("the state is damaged: %q is not the address of a resource", o.block())
	}
	if o.module, err = parseModule(module); err != nil {
		return fmt.Errorf("the state is damaged: %w", err)
	}
	switch {
	case isNull(index):
	case json.Unmarshal(index, &o.key.name) == nil:
		o.key.repetition = keyed
	case json.Unmarshal(index, &o.key.index) == nil && o.key.index >= 0:
		o.key.repetition = counted
	default:
		return fmt.Errorf("the state is damaged: an instance key of %s is neither a text nor an index", o.address())
	}
	return nil
}

// fileResource is a resource in a state file of version 4.
type fileResource struct {
	Module    string `json:"module"`
	Mode      string `json:"mode"`
	Type      string `json:"type"`
	Name      string `json:"name"`
	Provider  string `json:"provider"`
	Instances []struct {
		Key            json.RawMessage `json:"index_key"`
		Status         string          `json:"status"`
		Deposed        string          `json:"deposed"`
		Dependencies   []string        `json:"dependencies"`
		Attributes     json.RawMessage `json:"attributes"`
		SensitivePaths [][]struct {
			Value json.RawMessage `json:"value"`
		} `json:"sensitive_attributes"`
	} `json:"instances"`
}

func stateOfFile(resources []fileResource) (state, error) {
	read := state{knowsAliases: true}
	for _, resource := range resources {
		if resource.Mode != string(tfjson.ManagedResourceMode) {
			continue
		}
		provider, err := parseProvider(resource.Provider)
		if err != nil {
			return state{}, fmt.Errorf("the state is damaged: %w", err)
		}
		for _, instance := range resource.Instances {
			o := object{
				resourceType: resource.Type, name: resource.Name, provider: provider, attributes: instance.Attributes,
				tainted: instance.Status == "tainted", deposed: instance.Deposed != "", dependencies: instance.Dependencies,
			}
			if err := o.locate(resource.Module, instance.Key); err != nil {
				return state{}, err
			}
			for _, path := range instance.SensitivePaths {
				var attribute string
				if len(path) > 0 && json.Unmarshal(path[0].Value, &attribute) == nil {
					o.sensitive = append(o.sensitive, attribute)
				}
			}
			read.objects = append(read.objects, o)
		}
	}
	return read, nil
}

func stateOfShow(content []byte) (state, error) {
	var shown tfjson.State
	shown.UseJSONNumber(true)
	if json.Unmarshal(content, &shown) != nil {
		return state{}, errors.New(`the input is not what "terraform show -json" prints for state, in format version 1; ` + howToGetState)
	}
	var read state
	if shown.Values == nil {
		return read, nil
	}
	err := read.addShown(shown.Values.RootModule)
	return read, err
}

func (s *state) addShown(module *tfjson.StateModule) error {
	if module == nil {
		return nil
	}
	for _, resource := range module.Resources {
		if resource == nil || resource.Mode != tfjson.ManagedResourceMode {
			continue
		}
		o := object{
			resourceType: resource.Type, name: resource.Name, attributes: encode(resource.AttributeValues),
			tainted: resource.Tainted, deposed: resource.DeposedKey != "", dependencies: resource.DependsOn,
		}
		if err := o.locate(module.Address, encode(resource.Index)); err != nil {
			return err
		}
		// The marks have the shape of the values, with true wherever one is sensitive.
		var marks attributes
		if !isNull(resource.SensitiveValues) && json.Unmarshal(resource.SensitiveValues, &marks) != nil {
			return fmt.Errorf("the state is damaged: it is unclear which values of %s are sensitive", o.address())
		}
		for attribute, mark := range marks {
			if bytes.Contains(mark, []byte("true")) {
				o.sensitive = append(o.sensitive, attribute)
			}
		}
		s.objects = append(s.objects, o)
	}
	for _, child := range module.ChildModules {
		if err := s.addShown(child); err != nil {
			return err
		}
	}
	return nil
}

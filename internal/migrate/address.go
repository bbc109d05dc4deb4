package migrate

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// repetition is how a block is repeated. Its value is the argument that does it.
type repetition string

const (
	once    repetition = ""
	counted repetition = "count"
	keyed   repetition = "for_each"
)

// key names one instance of a block.
type key struct {
	repetition repetition
	index      int
	name       string
}

func (k key) value() cty.Value {
	if k.repetition == counted {
		return cty.NumberIntVal(int64(k.index))
	}
	return cty.StringVal(k.name)
}

// text is the key as a template shows it.
func (k key) text() string {
	if k.repetition == counted {
		return fmt.Sprint(k.index)
	}
	return k.name
}

// String is the key as it ends an address.
func (k key) String() string {
	if k.repetition == once {
		return ""
	}
	return "[" + string(hclwrite.TokensForValue(k.value()).Bytes()) + "]"
}

type moduleCall struct {
	name string
	key  key
}

// modulePath leads from the root module to one instance of a module.
type modulePath []moduleCall

// prefix starts the address of whatever is in this instance of the module.
func (p modulePath) prefix() string {
	var text strings.Builder
	for _, call := range p {
		text.WriteString("module." + call.name + call.key.String() + ".")
	}
	return text.String()
}

// config names the module without instance keys. It is empty for the root module.
func (p modulePath) config() string {
	names := make([]string, len(p))
	for i, call := range p {
		names[i] = "module." + call.name
	}
	return strings.Join(names, ".")
}

// label is what instanceVariable holds in this instance, once each call passes it as labelExpression says.
func (p modulePath) label() string {
	labels := make([]string, len(p))
	for i, call := range p {
		if labels[i] = call.name; call.key.repetition != once {
			labels[i] += "[" + call.key.text() + "]"
		}
	}
	return strings.Join(labels, ".")
}

func (p modulePath) labelExpression() string {
	call := p[len(p)-1]
	label := call.name + map[repetition]string{counted: "[${count.index}]", keyed: "[${each.key}]"}[call.key.repetition]
	if len(p) > 1 {
		label = "${var." + instanceVariable + "}." + label
	}
	return `"` + label + `"`
}

// within is the address, without instance keys, of a block in the module.
func (p modulePath) within(block string) string {
	return strings.TrimPrefix(p.config()+"."+block, ".")
}

// parseAddress splits an address into its modules and what follows them.
func parseAddress(address string) (modulePath, hcl.Traversal, error) {
	if address == "" {
		return nil, nil, nil
	}
	rest, diags := hclsyntax.ParseTraversalAbs([]byte(address), "", hcl.InitialPos)
	if diags.HasErrors() {
		return nil, nil, fmt.Errorf("%q is not an address", address)
	}
	var path modulePath
	for len(rest) >= 2 && stepName(rest[0]) == "module" && stepName(rest[1]) != "" {
		call := moduleCall{name: stepName(rest[1])}
		if rest = rest[2:]; len(rest) > 0 {
			if index, ok := rest[0].(hcl.TraverseIndex); ok {
				call.key, rest = keyOf(index.Key), rest[1:]
			}
		}
		path = append(path, call)
	}
	return path, rest, nil
}

func parseModule(address string) (modulePath, error) {
	path, rest, err := parseAddress(address)
	if err == nil && len(rest) > 0 {
		err = fmt.Errorf("%q is not the address of a module", address)
	}
	return path, err
}

func stepName(step hcl.Traverser) string {
	switch step := step.(type) {
	case hcl.TraverseRoot:
		return step.Name
	case hcl.TraverseAttr:
		return step.Name
	}
	return ""
}

func keyOf(value cty.Value) key {
	if value.Type() == cty.String {
		return key{repetition: keyed, name: value.AsString()}
	}
	index, _ := value.AsBigFloat().Int64()
	return key{repetition: counted, index: int(index)}
}

// providerConfig is a provider block: the module that holds it, and its alias.
type providerConfig struct{ module, alias string }

// parseProvider reads an address such as module.a.provider["registry.terraform.io/hashicorp/azurerm"].west.
func parseProvider(address string) (providerConfig, error) {
	path, rest, err := parseAddress(address)
	config := providerConfig{module: path.config()}
	if len(rest) > 2 {
		config.alias = stepName(rest[2])
	}
	return config, err
}

// reference is how HCL names this configuration of a provider.
func (c providerConfig) reference(provider string) string {
	return strings.TrimSuffix(provider+"."+c.alias, ".")
}

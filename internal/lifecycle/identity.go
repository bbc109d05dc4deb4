package lifecycle

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Identity maps a resource's ID to and from its Terraform identity. It is always derived from the
// ID, never from the service's spelling, since Terraform rejects an identity that changes.
type Identity[I ID] struct {
	Parse      func(id string) (I, error)
	Attributes []IdentityAttribute
	// Split and Join give and take the attributes' values, in order.
	Split func(I) []string
	Join  func(values []string) (id string)
}

// IdentityAttribute is one string of an identity.
type IdentityAttribute struct{ Name, Description string }

func (i Identity[I]) schema() *schema.ResourceIdentity {
	return &schema.ResourceIdentity{SchemaFunc: func() map[string]*schema.Schema {
		attributes := map[string]*schema.Schema{}
		for _, attribute := range i.Attributes {
			attributes[attribute.Name] = &schema.Schema{Type: schema.TypeString, RequiredForImport: true, Description: attribute.Description}
		}
		return attributes
	}}
}

// save sets the identity of an object that is in state.
func (i Identity[I]) save(d *schema.ResourceData) error {
	if d.Id() == "" {
		return nil
	}
	id, err := i.Parse(d.Id())
	if err != nil {
		return err
	}
	identity, err := d.Identity()
	if err != nil {
		return err
	}
	var errs []error
	for n, value := range i.Split(id) {
		errs = append(errs, identity.Set(i.Attributes[n].Name, value))
	}
	return errors.Join(errs...)
}

// imported returns the ID that an import names, by its text or by its identity.
func (i Identity[I]) imported(d *schema.ResourceData) (id I, err error) {
	if d.Id() != "" {
		return i.Parse(d.Id())
	}
	identity, err := d.Identity()
	if err != nil {
		return id, err
	}
	values := make([]string, len(i.Attributes))
	for n, attribute := range i.Attributes {
		if values[n] = strings.TrimSpace(identity.Get(attribute.Name).(string)); values[n] == "" {
			return id, fmt.Errorf("the identity lacks %s", attribute.Name)
		}
	}
	return i.Parse(i.Join(values))
}

package fastly

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	sdk "github.com/fastly/go-fastly/v16/fastly"
)

// Version is one numbered configuration of a service. Activation locks it for good.
type Version struct {
	Number         int
	Active, Locked bool
	Comment        string
}

func versionFrom(got *sdk.Version) (Version, error) {
	// A guess at either flag could pick the wrong version to build on.
	if got == nil || sdk.ToValue(got.Number) < 1 || got.Active == nil || got.Locked == nil {
		return Version{}, errIncomplete
	}
	return Version{Number: *got.Number, Active: *got.Active, Locked: *got.Locked || *got.Active, Comment: sdk.ToValue(got.Comment)}, nil
}

// NewVersion adds a copy of a version, or an empty one if the number is 0. Sent twice, it adds two.
func (c *Client) NewVersion(ctx context.Context, from VersionID) (number int, err error) {
	err = c.write(ctx, from.Service.ID(), func(ctx context.Context, x *exchange) (err error) {
		var got *sdk.Version
		if from.Number == 0 {
			got, err = x.CreateVersion(ctx, &sdk.CreateVersionInput{ServiceID: from.Service.ID()})
		} else {
			got, err = x.CloneVersion(ctx, &sdk.CloneVersionInput{ServiceID: from.Service.ID(), ServiceVersion: from.Number})
		}
		if err != nil || got == nil || sdk.ToValue(got.Number) <= from.Number {
			return cmp.Or(err, errIncomplete)
		}
		number = *got.Number
		return nil
	})
	return number, err
}

// SetComment replaces a version's comment.
func (c *Client) SetComment(ctx context.Context, id VersionID, comment string) error {
	return c.write(ctx, id.Service.ID(), func(ctx context.Context, x *exchange) error {
		got, err := x.UpdateVersion(ctx, &sdk.UpdateVersionInput{ServiceID: id.Service.ID(), ServiceVersion: id.Number, Comment: &comment})
		if err != nil || got == nil || got.Comment == nil {
			return cmp.Or(err, errIncomplete)
		}
		return nil
	})
}

// remarks is what go-fastly leaves out of a reply to a validation or an activation.
type remarks struct {
	Status string   `json:"status"`
	Msg    string   `json:"msg"`
	Errors []string `json:"errors"`
}

func (x *exchange) remarks() (said remarks) {
	_ = json.Unmarshal(x.reply.Body, &said) // whatever fits is used
	return said
}

// Validate returns what Fastly finds wrong with a version, or "" if it can be activated.
func (c *Client) Validate(ctx context.Context, id VersionID) (fault string, err error) {
	err = c.readExisting(ctx, func(ctx context.Context, x *exchange) error {
		valid, _, err := x.ValidateVersion(ctx, &sdk.ValidateVersionInput{ServiceID: id.Service.ID(), ServiceVersion: id.Number})
		said := x.remarks()
		if err != nil || said.Status == "" {
			return cmp.Or(err, errIncomplete)
		}
		if !valid {
			fault = cmp.Or(said.Msg, strings.TrimSpace(strings.Join(said.Errors, "\n")), "its status is "+said.Status)
		}
		return nil
	})
	return fault, err
}

// Activate takes a version live. Fastly may add a warning.
func (c *Client) Activate(ctx context.Context, id VersionID) (warning string, err error) {
	err = c.write(ctx, id.Service.ID(), func(ctx context.Context, x *exchange) error {
		got, err := x.ActivateVersion(ctx, &sdk.ActivateVersionInput{ServiceID: id.Service.ID(), ServiceVersion: id.Number})
		if err != nil || got == nil || !sdk.ToValue(got.Active) {
			return cmp.Or(err, errIncomplete)
		}
		warning = x.remarks().Msg
		return nil
	})
	return warning, err
}

// Deactivate takes the active version, and so the service, off the network.
func (c *Client) Deactivate(ctx context.Context, id VersionID) error {
	return c.write(ctx, id.Service.ID(), func(ctx context.Context, x *exchange) error {
		_, err := x.DeactivateVersion(ctx, &sdk.DeactivateVersionInput{ServiceID: id.Service.ID(), ServiceVersion: id.Number})
		return err
	})
}

package fastly

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	sdk "github.com/fastly/go-fastly/v16/fastly"
	"golang.org/x/text/unicode/norm"

	"github.com/unnest/terraform-provider-unnest/internal/api"
)

// The types of service, as Fastly's API spells them.
const (
	TypeVCL     = "vcl"
	TypeCompute = "wasm"
)

const servicesPerPage = 100

// Service is a service and its versions.
type Service struct {
	ID                  ServiceID
	Name, Comment, Type string
	Versions            []Version
}

// Service reads a service. One that is soft-deleted is not found.
func (c *Client) Service(ctx context.Context, id ServiceID) (service Service, err error) {
	deleted := false
	err = c.read(ctx, func(ctx context.Context, x *exchange) error {
		got, err := x.GetServiceDetails(ctx, &sdk.GetServiceDetailsInput{ServiceID: id.ID()})
		if err != nil || got == nil {
			return cmp.Or(err, errIncomplete)
		}
		if deleted = isSet(got.DeletedAt); deleted {
			return nil
		}
		// Every service has a version. Without the list, its children would all seem to be gone.
		if got.Name == nil || got.Type == nil || len(got.Versions) == 0 {
			return errIncomplete
		}
		service = Service{ID: id, Name: *got.Name, Comment: sdk.ToValue(got.Comment), Type: *got.Type}
		service.Versions, err = convertAll(got.Versions, versionFrom)
		return err
	})
	if err == nil && deleted {
		return Service{}, api.Classed(api.ErrNotFound, "%s has been deleted", id)
	}
	return service, err
}

// ServicesNamed lists the services that have this name, oldest first. It does not use Fastly's
// search, whose answer to no match or to several is not documented.
func (c *Client) ServicesNamed(ctx context.Context, name string) ([]ServiceID, error) {
	var named []ServiceID
	seen := map[ServiceID]bool{}
	for page := 1; page <= maxPages; page++ {
		listed, more, err := c.servicesPage(ctx, page)
		if err != nil {
			return nil, err
		}
		before := len(seen)
		for _, service := range listed {
			if !seen[service.id] && !service.deleted && norm.NFC.String(service.name) == norm.NFC.String(name) {
				named = append(named, service.id)
			}
			seen[service.id] = true
		}
		if !more {
			return named, nil
		}
		if len(listed) > 0 && len(seen) == before {
			break
		}
	}
	return nil, garbled("the list of services does not end")
}

type listedService struct {
	id      ServiceID
	name    string
	deleted bool
}

// servicesPage does without go-fastly's paginator, which stops early if a reply names no last page.
func (c *Client) servicesPage(ctx context.Context, page int) (listed []listedService, more bool, err error) {
	err = c.readExisting(ctx, func(ctx context.Context, x *exchange) error {
		options := sdk.CreateRequestOptions()
		options.Params["page"], options.Params["per_page"] = strconv.Itoa(page), strconv.Itoa(servicesPerPage)
		resp, err := x.Get(ctx, "/service", options)
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		var got []*sdk.Service
		if err := sdk.DecodeBodyMap(resp.Body, &got); err != nil {
			return err
		}
		links := strings.ReplaceAll(strings.Join(resp.Header.Values("Link"), ","), `"`, "")
		more = strings.Contains(links, "rel=next")
		listed, err = convertList(x, got, listedServiceFrom)
		return err
	})
	return listed, more, err
}

func listedServiceFrom(got *sdk.Service) (listedService, error) {
	if got == nil {
		return listedService{}, errIncomplete
	}
	id, err := ParseServiceID(sdk.ToValue(got.ServiceID))
	return listedService{id: id, name: sdk.ToValue(got.Name), deleted: isSet(got.DeletedAt)}, err
}

// CreateService makes a service. Sent twice, it may make two.
func (c *Client) CreateService(ctx context.Context, want Service) (id ServiceID, err error) {
	err = c.write(ctx, want.Name, func(ctx context.Context, x *exchange) error {
		got, err := x.CreateService(ctx, &sdk.CreateServiceInput{Name: &want.Name, Comment: &want.Comment, Type: &want.Type})
		if err != nil {
			return err
		}
		created, err := listedServiceFrom(got)
		id = created.id
		return err
	})
	return id, err
}

// UpdateService sets the name and the comment, which belong to no version.
func (c *Client) UpdateService(ctx context.Context, id ServiceID, name, comment string) error {
	return c.write(ctx, id.ID(), func(ctx context.Context, x *exchange) error {
		_, err := x.UpdateService(ctx, &sdk.UpdateServiceInput{ServiceID: id.ID(), Name: &name, Comment: &comment})
		return err
	})
}

// DeleteService deletes a service that has no active version.
func (c *Client) DeleteService(ctx context.Context, id ServiceID) error {
	return c.write(ctx, id.ID(), func(ctx context.Context, x *exchange) error {
		return x.DeleteService(ctx, &sdk.DeleteServiceInput{ServiceID: id.ID()})
	})
}

func isSet(when *time.Time) bool { return when != nil && !when.IsZero() }

package fastly

import (
	"cmp"
	"context"
	"encoding/json"

	sdk "github.com/fastly/go-fastly/v16/fastly"
	"github.com/fastly/go-fastly/v16/fastly/domainmanagement/v1/domains"
)

const domainsPerPage = 100

// Domain is a versionless domain. It belongs to the account, and may be linked to a service.
type Domain struct {
	ID                DomainID
	FQDN, Description string
	Service           ServiceID
}

// Domain reads a versionless domain.
func (c *Client) Domain(ctx context.Context, id DomainID) (domain Domain, err error) {
	err = c.read(ctx, func(ctx context.Context, x *exchange) error {
		got, err := domains.Get(ctx, &x.Client, &domains.GetInput{DomainID: new(id.ID())})
		if err == nil {
			domain, err = domainFrom(got)
		}
		return err
	})
	return domain, err
}

// DomainsNamed lists the domains with exactly this name. Fastly's filter also matches parts of names.
func (c *Client) DomainsNamed(ctx context.Context, fqdn string) ([]Domain, error) {
	return c.domains(ctx, domains.ListInput{FQDN: &fqdn}, func(d Domain) bool { return CanonicalHost(d.FQDN) == CanonicalHost(fqdn) })
}

// DomainsOf lists the domains that are linked to a service.
func (c *Client) DomainsOf(ctx context.Context, service ServiceID) ([]Domain, error) {
	return c.domains(ctx, domains.ListInput{ServiceID: new(service.ID())}, func(d Domain) bool { return d.Service == service })
}

func (c *Client) domains(ctx context.Context, filter domains.ListInput, keep func(Domain) bool) (kept []Domain, err error) {
	filter.Limit = new(domainsPerPage)
	for cursors := map[string]bool{}; len(cursors) < maxPages; {
		page, next, err := c.domainsPage(ctx, filter)
		if err != nil {
			return nil, err
		}
		for _, domain := range page {
			if keep(domain) {
				kept = append(kept, domain)
			}
		}
		if next == "" {
			return kept, nil
		}
		if cursors[next] {
			break
		}
		cursors[next], filter.Cursor = true, &next
	}
	return nil, garbled("the list of domains does not end")
}

func (c *Client) domainsPage(ctx context.Context, filter domains.ListInput) (page []Domain, next string, err error) {
	err = c.readExisting(ctx, func(ctx context.Context, x *exchange) error {
		got, err := domains.List(ctx, &x.Client, &filter)
		// An empty list may be null, but then the rest of the envelope must be there.
		var envelope struct{ Meta json.RawMessage }
		if err != nil || got == nil || got.Data == nil && (json.Unmarshal(x.reply.Body, &envelope) != nil || envelope.Meta == nil) {
			return cmp.Or(err, errIncomplete)
		}
		page, next = make([]Domain, len(got.Data)), got.Meta.NextCursor
		for i := 0; i < len(page) && err == nil; i++ {
			page[i], err = domainFrom(&got.Data[i])
		}
		return err
	})
	return page, next, err
}

// CreateDomain makes a versionless domain.
func (c *Client) CreateDomain(ctx context.Context, want Domain) (id DomainID, err error) {
	err = c.write(ctx, want.FQDN, func(ctx context.Context, x *exchange) error {
		got, err := domains.Create(ctx, &x.Client, &domains.CreateInput{
			FQDN: &want.FQDN, ServiceID: unlessZero(want.Service.ID()), Description: unlessZero(want.Description),
		})
		if err != nil {
			return err
		}
		created, err := domainFrom(got)
		id = created.ID
		return err
	})
	return id, err
}

// UpdateDomain sets the description and the link. An empty Service unlinks the domain.
func (c *Client) UpdateDomain(ctx context.Context, want Domain) error {
	return c.write(ctx, want.ID.ID(), func(ctx context.Context, x *exchange) error {
		_, err := domains.Update(ctx, &x.Client, &domains.UpdateInput{
			DomainID: new(want.ID.ID()), ServiceID: unlessZero(want.Service.ID()), Description: &want.Description,
		})
		return err
	})
}

// DeleteDomain deletes a versionless domain.
func (c *Client) DeleteDomain(ctx context.Context, id DomainID) error {
	return c.write(ctx, id.ID(), func(ctx context.Context, x *exchange) error {
		return domains.Delete(ctx, &x.Client, &domains.DeleteInput{DomainID: new(id.ID())})
	})
}

func domainFrom(got *domains.Data) (Domain, error) {
	if got == nil || got.FQDN == "" {
		return Domain{}, errIncomplete
	}
	id, err := ParseDomainID(got.DomainID)
	return Domain{ID: id, FQDN: got.FQDN, Description: got.Description, Service: ServiceID(sdk.ToValue(got.ServiceID))}, err
}

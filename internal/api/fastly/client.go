// Package fastly calls Fastly's API through Fastly's own client, go-fastly. It adds the project's
// transport and classes of error, and turns replies in which any field may be null into plain values.
package fastly

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	sdk "github.com/fastly/go-fastly/v16/fastly"

	"github.com/unnest/terraform-provider-unnest/internal/api"
)

// DefaultURL is Fastly's API.
const DefaultURL = sdk.DefaultEndpoint

// maxPages ends a listing that the service would continue for ever.
const maxPages = 1000

// Config says where Fastly is and who calls it.
type Config struct{ APIKey, APIURL string }

// Client calls Fastly. It repeats reads, and never a write.
type Client struct {
	sdk       sdk.Client
	http      http.Client
	endpoint  *url.URL
	userAgent string
}

// Connect builds a client. It makes no request.
func Connect(config Config, httpClient *http.Client, userAgent string) (*Client, error) {
	endpoint, err := api.ParseEndpoint(config.APIURL)
	switch {
	case err != nil:
		return nil, fmt.Errorf("fastly_api_url: %w", err)
	case config.APIKey == "":
		return nil, errors.New("there is no Fastly token: set fastly_api_key, or FASTLY_API_KEY")
	case strings.ContainsFunc(config.APIKey, func(r rune) bool { return r <= ' ' || r > '~' }):
		return nil, errors.New("fastly_api_key has a space or another character that no token has")
	}
	inner, err := sdk.NewClientForEndpoint(config.APIKey, endpoint.String())
	if err != nil {
		return nil, fmt.Errorf("fastly_api_url: %w", err)
	}
	inner.DebugMode = false // FASTLY_DEBUG_MODE would print backends' private keys
	return &Client{sdk: *inner, http: *httpClient, endpoint: endpoint, userAgent: userAgent}, nil
}

// Endpoint identifies the service's host, for the keys of locks.
func (c *Client) Endpoint() string { return api.Origin(c.endpoint) }

// exchange is one use of go-fastly. It keeps the reply, of which go-fastly shows too little.
type exchange struct {
	sdk.Client
	reply api.Reply

	next      http.RoundTripper
	userAgent string
}

func (x *exchange) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.Header.Set("User-Agent", x.userAgent+" "+req.UserAgent())
	resp, err := x.next.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return nil, err
	}
	x.reply = api.Reply{Status: resp.StatusCode, Header: resp.Header, Body: body}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, nil
}

// isList tells a list from {} and null, which go-fastly would take for an empty one.
func (x *exchange) isList() bool { return bytes.HasPrefix(bytes.TrimSpace(x.reply.Body), []byte("[")) }

// request makes one call and checks the result. Any error of its own makes the reply a garbled one.
type request func(context.Context, *exchange) error

var errIncomplete = errors.New("the reply lacks a field")

func (c *Client) read(ctx context.Context, send request) error {
	return api.RetryRead(ctx, func() error { return c.call(ctx, send) })
}

// readExisting reads a list or a version, whose 404 says nothing about any object that we manage.
// Versions are never deleted, but a new one may be slow to show.
func (c *Client) readExisting(ctx context.Context, send request) error {
	return api.RetryRead(ctx, func() error {
		err := c.call(ctx, send)
		if refused, ok := errors.AsType[*api.Error](err); ok && errors.Is(err, api.ErrNotFound) {
			refused.Class = api.ErrUnavailable
		}
		return err
	})
}

// write names the object written to, or go-fastly would queue all the process's writes on one mutex.
func (c *Client) write(ctx context.Context, object string, send request) error {
	return api.SendOnce(ctx, func(ctx context.Context) error { return c.call(sdk.NewContextForResourceID(ctx, object), send) })
}

func (c *Client) call(ctx context.Context, send request) error {
	// Each call has its own copy, since go-fastly notes the rate limit in its client without a lock.
	x := &exchange{Client: c.sdk, next: c.http.Transport, userAgent: c.userAgent}
	httpClient := c.http
	httpClient.Transport, x.HTTPClient = x, &httpClient

	err := withoutPanic(func() error { return send(ctx, x) })
	_, unanswered := errors.AsType[*url.Error](err)
	switch {
	case unanswered:
		return api.NoAnswer(serviceName, err)
	case x.reply.Status == 0:
		return err
	case x.reply.Status/100 != 2:
		return refusal(&x.reply)
	case err != nil, len(x.reply.Body) > 0 && !json.Valid(x.reply.Body):
		// The decoder's own error is left out, because it quotes values.
		return garbled("the body is not the JSON that was expected, so the reply may be a proxy's")
	}
	return nil
}

// withoutPanic is needed because go-fastly follows pointers that a null in a reply leaves nil.
func withoutPanic(run func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("go-fastly: %v", cause)
		}
	}()
	return run()
}

// convertList converts a list that must be one, and whose items must all be usable.
func convertList[From, To any](x *exchange, items []*From, convert func(*From) (To, error)) ([]To, error) {
	if !x.isList() {
		return nil, errIncomplete
	}
	return convertAll(items, convert)
}

func convertAll[From, To any](items []*From, convert func(*From) (To, error)) ([]To, error) {
	converted := make([]To, len(items))
	for i, item := range items {
		var err error
		if converted[i], err = convert(item); err != nil {
			return nil, err
		}
	}
	return converted, nil
}

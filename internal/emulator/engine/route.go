package engine

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
)

// Handler answers one call.
type Handler func(*Call) Reply

// Envelope wraps an error as one service does.
type Envelope func(Failure) Reply

// Failure is a refusal, or the bad end of an operation.
type Failure struct {
	Status  int    `json:"status,omitempty"`
	Code    string `json:"code,omitempty"`
	Message string `json:"message,omitempty"`
}

// Reply is a handler's answer. Its body is sent as JSON, unless it is nil or Raw.
type Reply struct {
	Status int
	Header map[string]string
	Body   any
}

// Raw is a body that is sent as it is.
type Raw string

// JSON is a reply with a body, or without one if body is nil.
func JSON(status int, body any) Reply { return Reply{Status: status, Body: body} }

// With adds a header.
func (r Reply) With(name, value string) Reply {
	if r.Header == nil {
		r.Header = map[string]string{}
	}
	r.Header[name] = value
	return r
}

// Call is a request as a handler sees it.
type Call struct {
	*Request
	Header http.Header
	Query  url.Values

	engine *Engine
	params map[string]string
}

// Param is the path segment that stood for {name}, unescaped.
func (c *Call) Param(name string) string { return c.params[name] }

// Decode reads the body as JSON.
func (c *Call) Decode(into any) error { return json.Unmarshal([]byte(c.Body), into) }

// Collide records that the call met another operation on the same parent.
func (c *Call) Collide() { c.Collided = true }

type route struct {
	method   string
	segments []string
	envelope Envelope
	handler  Handler
}

// Handle serves a pattern such as "GET /things/{name}". Fixed segments match in any case, and the
// first route that matches wins.
func (e *Engine) Handle(pattern string, envelope Envelope, handler Handler) {
	method, path, _ := strings.Cut(pattern, " ")
	e.routes = append(e.routes, route{method, split(path), envelope, handler})
}

func split(path string) []string { return strings.Split(strings.Trim(path, "/"), "/") }

func (e *Engine) match(method, escapedPath string) (route, map[string]string) {
	segments := split(escapedPath)
	for _, candidate := range e.routes {
		if params, ok := candidate.match(method, segments); ok {
			return candidate, params
		}
	}
	envelope := func(f Failure) Reply {
		return JSON(f.Status, struct {
			Error Failure `json:"error"`
		}{Failure{Code: f.Code, Message: f.Message}})
	}
	return route{envelope: envelope, handler: func(c *Call) Reply {
		return envelope(Failure{http.StatusBadRequest, "NotEmulated", "The emulator does not serve " + c.Method + " " + c.Path + "."})
	}}, nil
}

func (r route) match(method string, segments []string) (params map[string]string, ok bool) {
	if r.method != method || len(r.segments) != len(segments) {
		return nil, false
	}
	params = map[string]string{}
	for i, want := range r.segments {
		got, err := url.PathUnescape(segments[i])
		switch name, isParam := strings.CutPrefix(want, "{"); {
		case err != nil, !isParam && !strings.EqualFold(want, got):
			return nil, false
		case isParam:
			params[strings.TrimSuffix(name, "}")] = got
		}
	}
	return params, true
}

package engine

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"time"
)

const maxRequestBytes = 128 << 20

// ServeHTTP logs a request, applies the rules that match it, and runs its handler.
func (e *Engine) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	if err != nil {
		http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
		return
	}
	route, params := e.match(r.Method, r.URL.EscapedPath())
	call := &Call{Header: r.Header, Query: r.URL.Query(), engine: e, params: params, Request: &Request{
		Time: time.Now(), Method: r.Method, Path: r.URL.Path, RawQuery: r.URL.RawQuery, Body: string(body), UserAgent: r.UserAgent(),
	}}

	var rule *activeRule
	e.Do(func() {
		e.requests = append(e.requests, call.Request)
		rule = e.claim(call.Request, Refuse, Drop, LoseReply, HoldRequest, HoldReply)
	})
	if rule.is(HoldRequest) {
		e.holdUntilReleased(rule, nil) // the request takes effect later even if its sender has left
	}

	var reply Reply
	var payload []byte
	e.Do(func() {
		if !rule.is(Refuse) && !rule.is(Drop) {
			reply = route.handler(call)
		}
		if rule.is(Refuse) || rule.is(Drop) || rule.is(LoseReply) {
			reply = rule.reply(route.envelope)
		}
		call.Status = reply.Status
		payload, err = reply.encode() // under the lock, since a body may point into live state
	})
	if rule.is(HoldReply) {
		e.holdUntilReleased(rule, r.Context().Done())
	}
	switch {
	case err != nil:
		http.Error(w, err.Error(), http.StatusInternalServerError)
	case reply.Status == 0:
		panic(http.ErrAbortHandler) // net/http's way to cut the connection
	default:
		reply.write(w, payload)
	}
}

func (e *Engine) holdUntilReleased(rule *activeRule, abandoned <-chan struct{}) {
	select {
	case <-rule.removed:
	case <-abandoned:
	case <-e.stopped:
	}
}

// reply is what a rule sends in place of the service's answer. Status 0 cuts the connection.
func (r *activeRule) reply(envelope Envelope) Reply {
	if r.Status == 0 {
		return Reply{}
	}
	reply := envelope(r.failure())
	if r.RawBody != "" {
		reply = Reply{Status: r.Status, Body: Raw(r.RawBody)}
	}
	if r.RetryAfter > 0 {
		reply = reply.With("Retry-After", strconv.Itoa(r.RetryAfter))
	}
	for name, value := range r.Header {
		reply = reply.With(name, value)
	}
	return reply
}

func (r *activeRule) failure() Failure {
	return Failure{r.Status, cmp.Or(r.Code, "InjectedFault"), cmp.Or(r.Message, "A rule of the emulator caused this error.")}
}

func (r Reply) encode() ([]byte, error) {
	switch body := r.Body.(type) {
	case nil:
		return nil, nil
	case Raw:
		return []byte(body), nil
	}
	return json.Marshal(r.Body)
}

func (r Reply) write(w http.ResponseWriter, payload []byte) {
	if _, raw := r.Body.(Raw); payload != nil && !raw {
		w.Header().Set("Content-Type", "application/json; charset=utf-8")
	}
	for name, value := range r.Header {
		w.Header().Set(name, value)
	}
	w.WriteHeader(r.Status)
	_, _ = w.Write(payload) // a client that has left is not the server's problem
}

package engine

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"slices"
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

	garbles := rule.is(LoseReply) && rule.Garble != nil
	var answer encodedReply
	e.Do(func() {
		var reply Reply
		if !rule.is(Refuse) && !rule.is(Drop) {
			reply = route.handler(call)
		}
		if rule.is(Refuse) || rule.is(Drop) || rule.is(LoseReply) && !garbles {
			reply = rule.reply(route.envelope)
		}
		answer, err = reply.encode() // under the lock, since a body may point into live state
		if rule == nil {
			answer = e.lagging(call.Request, answer)
		}
		call.Status = answer.status
	})
	if rule.is(HoldReply) {
		e.holdUntilReleased(rule, r.Context().Done())
	}

	maps.Copy(w.Header(), answer.header)
	switch {
	case err != nil:
		http.Error(w, err.Error(), http.StatusInternalServerError)
	case garbles:
		rule.Garble(w, answer.status, answer.body)
	case answer.status == 0:
		panic(http.ErrAbortHandler) // net/http's way to cut the connection
	default:
		w.WriteHeader(answer.status)
		_, _ = w.Write(answer.body) // a client that has left is not the server's problem
	}
}

// lagging returns the fresh answer to a read, unless a Lag rule repeats an older one. A refusal of
// the caller says nothing about the object, so it neither lags nor is repeated.
func (e *Engine) lagging(request *Request, fresh encodedReply) encodedReply {
	at := slices.IndexFunc(e.rules, func(r *activeRule) bool { return r.is(Lag) && r.matches(request) })
	if at < 0 || request.Method != http.MethodGet || fresh.status/100 != 2 && fresh.status != http.StatusNotFound {
		return fresh
	}
	rule, url := e.rules[at], request.Path+"?"+request.RawQuery
	if last, known := rule.served[url]; known && (last.status != fresh.status || !bytes.Equal(last.body, fresh.body)) && rule.due() {
		return last
	}
	rule.served[url] = fresh
	return fresh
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

// encodedReply is a Reply as it goes on the wire.
type encodedReply struct {
	status int
	header http.Header
	body   []byte
}

func (r Reply) encode() (encoded encodedReply, err error) {
	encoded = encodedReply{status: r.Status, header: http.Header{}}
	switch body := r.Body.(type) {
	case nil:
	case Raw:
		encoded.body = []byte(body)
	default:
		encoded.header.Set("Content-Type", "application/json; charset=utf-8")
		encoded.body, err = json.Marshal(body)
	}
	for name, value := range r.Header {
		encoded.header.Set(name, value)
	}
	return encoded, err
}

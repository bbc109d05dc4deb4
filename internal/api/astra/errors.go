package astra

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/unnest/terraform-provider-unnest/internal/api"
)

// codeInvalidState is the one conflict that is known to come from a busy database.
const codeInvalidState = "2000049"

type errorBody struct {
	Errors []struct {
		ID      json.Number `json:"ID"`
		Message string      `json:"message"`
	} `json:"errors"`
}

// explain keeps every entry of the list, since the first is seldom the cause.
func explain(reply *api.Reply, into *api.Error) {
	var body errorBody
	_ = json.Unmarshal(reply.Body, &body) // without a readable body, the status speaks alone
	var entries []string
	for i, entry := range body.Errors {
		text := strings.Join(strings.Fields(entry.Message), " ")
		if i == 0 {
			into.Code = entry.ID.String()
		} else if entry.ID != "" {
			text = entry.ID.String() + ": " + text
		}
		entries = append(entries, text)
	}
	into.Message = cmp.Or(strings.Join(entries, "; "), into.Message)
	into.RequestID = reply.Header.Get("X-Request-Id")

	switch reply.Status {
	case http.StatusConflict:
		into.Class = api.ErrBusy
	case http.StatusUnauthorized, http.StatusForbidden: // Astra answers 401 to a valid token that lacks a permission
		into.Class = api.ErrForbidden
		into.Advice = "Check that astra_token is valid, belongs to the database's organization, and has a role that allows this."
	}
}

// UnfamiliarConflict reports whether err is a 409 that may, or may not, pass with waiting.
func UnfamiliarConflict(err error) bool {
	refusal, ok := errors.AsType[*api.Error](err)
	return ok && refusal.Status == http.StatusConflict && refusal.Code != codeInvalidState
}

func operationFailed(reason string) *api.Error {
	return &api.Error{Service: serviceName, Failed: true, Message: reason}
}

// WakeAdvice says how to wake a dormant database. The DevOps API has no call for it.
const WakeAdvice = "Wake it in the Astra Portal, with \"astra db resume\", or with any request to its data endpoint. " +
	"Then run Terraform again."

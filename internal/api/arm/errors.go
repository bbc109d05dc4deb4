package arm

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/unnest/terraform-provider-unnest/internal/api"
)

const codeNotRegistered = "MissingSubscriptionRegistration"

type errorDetail struct {
	Code    string        `json:"code"`
	Message string        `json:"message"`
	Details []errorDetail `json:"details"`
}

// errorBody covers ARM's envelope and Cosmos DB's flat errors.
type errorBody struct {
	errorDetail
	Error errorDetail `json:"error"`
}

// HasCode reports whether err is Azure's, with this code.
func HasCode(err error, code string) bool {
	refusal, ok := errors.AsType[*api.Error](err)
	return ok && strings.EqualFold(refusal.Code, code)
}

func explain(reply *api.Reply, into *api.Error) {
	var body errorBody
	_ = json.Unmarshal(reply.Body, &body) // without a readable body, the status speaks alone
	into.Code = cmp.Or(body.Error.Code, body.Code, reply.Header.Get("x-ms-error-code"))
	into.Message = strings.Join(strings.Fields(cmp.Or(body.Error.Message, body.Message, into.Message)), " ")
	for _, detail := range body.Error.Details {
		if detail.Message != "" && detail.Message != body.Error.Message {
			into.Message += " [" + detail.Code + ": " + detail.Message + "]"
		}
	}
	into.RequestID = cmp.Or(reply.Header.Get("x-ms-request-id"), reply.Header.Get("x-ms-correlation-request-id"))
	classify(into)
}

// classify goes by code, never by message. Other 409s, such as ScopeLocked, are final.
func classify(e *api.Error) {
	switch strings.ToLower(e.Code) {
	case "conflict", "preconditionfailed", "anotheroperationinprogress":
		e.Class = api.ErrBusy
	case "nameunavailable":
		e.Class = api.ErrNameTaken
	case "subscriptionnotfound":
		// The usual cause is the wrong tenant, and the objects are still there.
		e.Class, e.Advice = nil, "Check subscription_id and tenant_id."
	case "resourcegroupnotfound":
		e.Advice = "Create the resource group, or correct resource_group_name."
	case "scopelocked":
		e.Advice = "Remove the management lock that the message names, then run Terraform again."
	case strings.ToLower(codeNotRegistered):
		e.Advice = `Register the namespace with "az provider register", or set resource_provider_registrations = "all".`
	}
	switch e.Status {
	case http.StatusPreconditionFailed: // we send no preconditions, so this is Cosmos DB's exclusive lock
		e.Class = api.ErrBusy
	case http.StatusUnauthorized:
		e.Advice = "Check that the identity belongs to the subscription's tenant."
	case http.StatusForbidden:
		e.Advice = "Give the identity the permission that the message names, then run Terraform again."
	}
}

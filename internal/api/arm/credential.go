package arm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/cloud"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/runtime"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"

	"github.com/unnest/terraform-provider-unnest/internal/api"
)

const signInAdvice = "The manual's guide to signing in lists the arguments and ARM_* variables of each method."

// Credential signs in with the first method that is switched on and has what it needs. If that
// method is refused, no other is tried: a mistyped secret must not lead to acting as whoever is
// signed in to the Azure CLI.
type Credential struct {
	method  method
	skipped []string

	mu      sync.Mutex
	current azcore.TokenCredential
}

func newCredential(settings SignIn, subscriptionID, authority string, httpClient *http.Client) (*Credential, error) {
	if err := settings.readFiles(); err != nil {
		return nil, err
	}
	builder := methodBuilder{SignIn: settings, subscriptionID: subscriptionID, http: httpClient, options: azcore.ClientOptions{
		Cloud:     cloud.Configuration{ActiveDirectoryAuthorityHost: authority},
		Transport: httpClient,
	}}
	var skipped []string
	for _, candidate := range builder.switchedOn() {
		if candidate.lacks == "" {
			return &Credential{method: candidate, skipped: skipped}, nil
		}
		skipped = append(skipped, candidate.name+": "+candidate.lacks)
	}
	if skipped == nil {
		return nil, &SignInError{}
	}
	return nil, &SignInError{Tried: skipped}
}

// GetToken implements azcore.TokenCredential.
func (c *Credential) GetToken(ctx context.Context, options policy.TokenRequestOptions) (token azcore.AccessToken, err error) {
	source, err := c.source()
	if err == nil {
		token, err = source.GetToken(ctx, options)
	}
	if err != nil {
		return token, &SignInError{Tried: append(c.skipped[:len(c.skipped):len(c.skipped)], c.method.name+": "+signInFailure(err))}
	}
	return token, nil
}

func (c *Credential) source() (azcore.TokenCredential, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.current == nil {
		built, err := c.method.build()
		if err != nil {
			return nil, err
		}
		c.current = built
	}
	return c.current, nil
}

// forget drops azidentity's cache of tokens, which has no other way to be told of a rejection.
func (c *Credential) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.current = nil
}

// SignInError lists the methods that were tried, each with the reason why it did not work.
type SignInError struct{ Tried []string }

func (e *SignInError) Error() string {
	if len(e.Tried) == 0 {
		return "Cannot sign in to Azure: no method is switched on. " + signInAdvice
	}
	return "Cannot sign in to Azure. Tried:\n  - " + strings.Join(e.Tried, "\n  - ") + "\n" + signInAdvice
}

// signInFailure keeps Entra's code and description, and drops azidentity's dump of the exchange.
func signInFailure(err error) string {
	failure, ok := errors.AsType[*azidentity.AuthenticationFailedError](err)
	if !ok || failure.RawResponse == nil {
		return strings.Join(strings.Fields(err.Error()), " ")
	}
	var body struct {
		Code        string `json:"error"`
		Description string `json:"error_description"`
		TraceID     string `json:"trace_id"`
	}
	if payload, err := runtime.Payload(failure.RawResponse); err == nil {
		_ = json.Unmarshal(payload, &body) // without a readable body, the status speaks alone
	}
	return fmt.Sprint(&api.Error{
		Service: "the token service", Status: failure.RawResponse.StatusCode,
		Code: body.Code, Message: strings.Join(strings.Fields(body.Description), " "), RequestID: body.TraceID,
	})
}

package arm

import (
	"cmp"
	"strings"

	"github.com/google/uuid"
)

// Identity is a resource's managed identity [spec].
type Identity struct {
	Type        string                   `json:"type"`
	PrincipalID string                   `json:"principalId,omitempty"`
	TenantID    string                   `json:"tenantId,omitempty"`
	Users       map[string]*UserIdentity `json:"userAssignedIdentities,omitempty"`
}

// UserIdentity is what ARM fills in for a user-assigned identity.
type UserIdentity struct {
	PrincipalID string `json:"principalId"`
	ClientID    string `json:"clientId"`
}

// Assign returns the identity that a request asks for. A system-assigned principal lasts for as
// long as its type stays. The IDs come back wholly in lower case [recorded].
func (i *Identity) Assign(request Identity) *Identity {
	next := &Identity{Type: request.Type}
	if strings.Contains(request.Type, "SystemAssigned") {
		if i != nil {
			next.PrincipalID = i.PrincipalID
		}
		next.PrincipalID, next.TenantID = cmp.Or(next.PrincipalID, uuid.NewString()), TenantID
	}
	if strings.Contains(request.Type, "UserAssigned") {
		next.Users = map[string]*UserIdentity{}
		for id, details := range request.Users {
			if id = strings.ToLower(id); details != nil {
				next.Users[id] = &UserIdentity{uuid.NewSHA1(uuid.Nil, []byte(id)).String(), uuid.NewSHA1(uuid.Max, []byte(id)).String()}
			}
		}
	}
	return next
}

// Present reports whether there is any identity.
func (i *Identity) Present() bool { return i != nil && i.Type != "None" }

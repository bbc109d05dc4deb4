package arm

import (
	"net/http"
	"strings"

	"github.com/unnest/terraform-provider-unnest/internal/emulator/engine"
)

// The route is [assumed].
const locksPath = "/providers/Microsoft.Authorization/locks/"

type managementLock struct {
	ID         string `json:"id"`
	Name       string `json:"name"`
	Properties struct {
		Level string `json:"level"`
		Notes string `json:"notes,omitempty"`
	} `json:"properties"`
}

func (l *managementLock) scope() string { return l.ID[:len(l.ID)-len(locksPath)-len(l.Name)] }

// RouteLocks serves management locks on the scopes that a pattern describes.
func (m *Manager) RouteLocks(scope string) {
	pattern := scope + locksPath + "{lock}"
	m.Handle("PUT "+pattern, Envelope, func(c *engine.Call) engine.Reply {
		lock := &managementLock{}
		if err := c.Decode(lock); err != nil {
			return BadBody(err)
		}
		if level := lock.Properties.Level; level != "CanNotDelete" && level != "ReadOnly" {
			return Error(http.StatusBadRequest, "InvalidLockLevel", "The level '%s' is neither CanNotDelete nor ReadOnly.", level)
		}
		lock.ID, lock.Name = strings.TrimSuffix(c.Path, "/"), c.Param("lock")
		m.locks[strings.ToLower(lock.ID)] = lock
		return engine.JSON(http.StatusCreated, lock)
	})
	m.Handle("GET "+pattern, Envelope, func(c *engine.Call) engine.Reply {
		if lock := m.locks[strings.ToLower(c.Path)]; lock != nil {
			return engine.JSON(http.StatusOK, lock)
		}
		return Error(http.StatusNotFound, "LockNotFound", "The lock '%s' could not be found.", c.Param("lock"))
	})
	m.Handle("DELETE "+pattern, Envelope, func(c *engine.Call) engine.Reply {
		delete(m.locks, strings.ToLower(c.Path))
		return engine.JSON(http.StatusOK, nil)
	})
}

// checkLocks covers everything under a lock's scope, and ReadOnly stops POSTs such as listKeys too [report].
func (m *Manager) checkLocks(c *engine.Call) *engine.Failure {
	if isRead(c) || c.Param("lock") != "" {
		return nil
	}
	deleting := c.Method == http.MethodDelete
	for _, lock := range m.locks {
		verb := "write"
		if deleting {
			verb = "delete"
		}
		if Within(c.Path, lock.scope()) && (deleting || lock.Properties.Level == "ReadOnly") || deleting && Within(lock.scope(), c.Path) {
			return Refusal(http.StatusConflict, "ScopeLocked",
				"The scope '%s' cannot perform %s operation because following scope(s) are locked: '%s'. Please remove the lock and try again.",
				c.Path, verb, lock.scope())
		}
	}
	return nil
}

package appconfig

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/unnest/terraform-provider-unnest/internal/emulator/arm"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/engine"
)

// deletedBody is a soft-deleted store on the wire [recorded].
type deletedBody struct {
	ID         string            `json:"id"`
	Name       string            `json:"name"`
	Type       string            `json:"type"`
	Properties deletedProperties `json:"properties"`
}

type deletedProperties struct {
	StoreID         string            `json:"configurationStoreId"`
	Location        string            `json:"location"`
	DeletionDate    string            `json:"deletionDate"`
	PurgeDate       string            `json:"scheduledPurgeDate"`
	Tags            map[string]string `json:"tags"`
	PurgeProtection bool              `json:"purgeProtectionEnabled"`
}

func (st *store) purgeDate() time.Time { return st.deletedAt.AddDate(0, 0, st.retentionDays) }

func (st *store) deletedBody(c *engine.Call) deletedBody {
	return deletedBody{
		ID:   "/subscriptions/" + c.Param("subscription") + namespace + "/locations/" + st.location + "/deletedConfigurationStores/" + strings.ToLower(st.name),
		Name: st.name, Type: "Microsoft.AppConfiguration/deletedConfigurationStores",
		Properties: deletedProperties{st.foldedID(), st.location, stamp(st.deletedAt), stamp(st.purgeDate()), st.tags, st.purgeProtection},
	}
}

// bury deletes a store. With retention, it keeps its name until it is purged [docs]. That its
// replicas' names are released meanwhile is [assumed].
func (s *Service) bury(st *store) {
	for _, r := range st.replicas {
		if r.ownsName {
			s.release(r.globalName(st))
		}
	}
	if st.retentionDays == 0 || !st.ownsName {
		s.erase(st)
		return
	}
	delete(s.stores, strings.ToLower(st.id))
	st.deletedAt, s.deleted[strings.ToLower(st.name)] = time.Now(), st
}

func (s *Service) expireDeleted() {
	for name, st := range s.deleted {
		if time.Now().After(st.purgeDate()) {
			delete(s.deleted, name)
			s.release(name)
		}
	}
}

// recoverInto keeps the old creation date and retention, and takes the rest from the request [recorded].
func (s *Service) recoverInto(st *store) *engine.Failure {
	old := s.deleted[strings.ToLower(st.name)]
	switch { // both [assumed]
	case old == nil || old.location != st.location || !strings.EqualFold(old.id, st.id):
		return invalid("InvalidProperty", "There is no deleted store '%s' to recover here.", st.name)
	case basic(st.sku):
		return unsupported("soft delete")
	}
	delete(s.deleted, strings.ToLower(st.name))
	st.created, st.retentionDays, st.purgeProtection = old.created, old.retentionDays, st.purgeProtection || old.purgeProtection
	if s.On(RecoveryRestoresReplicas) {
		st.replicas, st.hadReplica = old.replicas, old.hadReplica
		for _, r := range st.replicas {
			s.names[strings.ToLower(r.globalName(st))] = time.Time{}
		}
	}
	return nil
}

func inSubscription(c *engine.Call, st *store) bool {
	return arm.Within(st.id, "/subscriptions/"+c.Param("subscription"))
}

func (s *Service) withDeleted(handler func(*engine.Call, *store) engine.Reply) engine.Handler {
	return func(c *engine.Call) engine.Reply {
		location, _ := arm.FindLocation(c.Param("location"))
		if st := s.deleted[strings.ToLower(c.Param("store"))]; st != nil && st.location == location.Name && inSubscription(c, st) {
			return handler(c, st)
		}
		return entityNotFound(c.Param("store")) // 404 [report]; the code is [assumed]
	}
}

func getDeleted(c *engine.Call, st *store) engine.Reply {
	return engine.JSON(http.StatusOK, st.deletedBody(c))
}

// listDeleted is merged across regions, and so ends with an empty page that has no nextLink [recorded].
func (s *Service) listDeleted(c *engine.Call) engine.Reply {
	page := struct {
		Value    []deletedBody `json:"value"`
		NextLink string        `json:"nextLink,omitempty"`
	}{Value: []deletedBody{}}
	if c.Query.Get("$skiptoken") != "" {
		return engine.JSON(http.StatusOK, page)
	}
	for _, name := range slices.Sorted(maps.Keys(s.deleted)) {
		if st := s.deleted[name]; inSubscription(c, st) {
			page.Value = append(page.Value, st.deletedBody(c))
			page.NextLink = s.URL + c.Path + "?api-version=" + c.Query.Get("api-version") + "&%24skiptoken=end"
		}
	}
	return engine.JSON(http.StatusOK, page)
}

func (s *Service) purge(_ *engine.Call, st *store) engine.Reply {
	if st.purgeProtection { // [docs]; the answer is [assumed]
		return envelope(*invalid("PurgeProtectionEnabled", "The store '%s' cannot be purged.", st.name))
	}
	delete(s.deleted, strings.ToLower(st.name))
	s.release(st.name)
	return engine.JSON(http.StatusOK, nil)
}

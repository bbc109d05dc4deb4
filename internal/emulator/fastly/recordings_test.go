package fastly_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"mime/multipart"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/unnest/terraform-provider-unnest/internal/acceptance"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/engine"
	"github.com/unnest/terraform-provider-unnest/internal/emulator/fastly"
)

var deliberate = []acceptance.Deliberate{
	{Pattern: `^(package_upload|service_vcl_lifecycle).json.*environments: extra`, Reason: "these were recorded before environments existed"},
	{Pattern: `^activate_compute_then_locked.json#3 body.max_(lifetime|use): extra`, Reason: "it was recorded before these fields existed"},
	{Pattern: `body.metadata.(authors|cloned_from|description|language|name|wasm_metadata): missing`, Reason: "the package's manifest is not read"},
	{Pattern: `^activate_compute_then_locked.json#5 body.msg`, Reason: "the emulator resolves no host, so it does not warn of one"},
	{Pattern: `^domain_classic_lifecycle.json#[67] status`, Reason: "checks of DNS are not emulated"},
}

// Values that the emulator chooses, or that a recording inherits from earlier traffic, are left out.
var exact = strings.Fields(`status type name comment number version locked staging deployed testing detail title fqdn description activated verified
	total limit address hostname port use_ssl ssl_check_cert prefer_ipv6 auto_loadbalance connect_timeout first_byte_timeout between_bytes_timeout
	max_conn max_use max_lifetime weight error_threshold override_host share_key ssl_ciphers ssl_sni_hostname request_condition active active_version`)

var serviceInPath = regexp.MustCompile(`^/service/(\w{22})/version$`)

// replay maps the recorded IDs onto the emulator's.
type replay struct {
	*testing.T
	cloud *acceptance.Cloud
	ids   []string
}

func TestRecordingsReplay(t *testing.T) {
	var differences []string
	for file, exchanges := range acceptance.Recordings(t, "fastly") {
		r := &replay{T: t, cloud: acceptance.NewCloudWith(t, engine.Timing{})}
		r.prepare(file, exchanges[0])
		for n, exchange := range exchanges {
			for _, difference := range r.send(exchange) {
				differences = append(differences, fmt.Sprintf("%s#%d %s", file, n, difference))
			}
		}
	}
	acceptance.ExpectOnlyDeliberate(t, differences, deliberate)
}

// prepare makes the services that go-fastly's tests found in their account, with as many versions.
func (r *replay) prepare(file string, first acceptance.Exchange) {
	console := r.cloud.Fastly
	match := serviceInPath.FindStringSubmatch(first.Path)
	if match == nil {
		r.ids = []string{"kKJb5bOFI47uHeBVluGfX1", console.AddService("linked", "vcl")}
		return
	}
	kind := "vcl"
	if strings.Contains(file, "compute") {
		kind = "wasm"
	}
	id := console.AddService("shared", kind)
	r.ids = []string{match[1], id}
	var next struct{ Number int }
	r.check(json.Unmarshal(first.Response, &next))
	for range next.Number - 2 {
		_, err := console.Clone(id, 1)
		r.check(err)
	}
	if file == "version_lock_clone.json" {
		for number := 1; number <= 3; number++ {
			r.check(console.Activate(id, number))
		}
	}
}

func (r *replay) send(recorded acceptance.Exchange) []string {
	local := strings.NewReplacer(r.ids...).Replace
	body, contentType := r.request(recorded)
	answer := r.cloud.Send(recorded.Method, local(recorded.Path), local(body), http.Header{"Fastly-Key": {fastly.Token}, "Content-Type": {contentType}})
	if answer.Status != recorded.Status {
		return []string{fmt.Sprintf("status: recorded %d, emulated %d", recorded.Status, answer.Status)}
	}
	var was, is struct{ ID string }
	if json.Unmarshal(recorded.Response, &was) == nil && json.Unmarshal([]byte(answer.Body), &is) == nil && was.ID != "" {
		r.ids = append(r.ids, was.ID, is.ID)
	}
	keys := exact
	if recorded.Status >= http.StatusBadRequest {
		keys = append([]string{"msg"}, exact...)
	}
	differences := acceptance.BodyDifferences(r, []byte(local(string(recorded.Response))), []byte(answer.Body), keys...)
	for _, name := range []string{"Fastly-RateLimit-Remaining", "Fastly-RateLimit-Reset"} {
		if (recorded.Headers[name] == "") != (answer.Header.Get(name) == "") {
			differences = append(differences, name+": in one reply only")
		}
	}
	return differences
}

func (r *replay) request(recorded acceptance.Exchange) (body, contentType string) {
	if recorded.Method == http.MethodPut && strings.HasSuffix(recorded.Path, "/package") {
		// The uploads were not recorded, so the reply tells which kind to send.
		archive := acceptance.ComputePackage(r, "code")
		if recorded.Status != http.StatusOK {
			archive = "not an archive"
		}
		var form bytes.Buffer
		writer := multipart.NewWriter(&form)
		r.check(writer.WriteField("package", archive))
		r.check(writer.Close())
		return form.String(), writer.FormDataContentType()
	}
	if json.Unmarshal(recorded.Request, &body) == nil {
		return body, "application/x-www-form-urlencoded"
	}
	return string(recorded.Request), "application/json"
}

func (r *replay) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

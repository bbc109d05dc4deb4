package fastly

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/unnest/terraform-provider-unnest/internal/api/fastly"
	"github.com/unnest/terraform-provider-unnest/internal/arguments"
)

const (
	attrClientKey        = "ssl_client_key_wo"
	attrClientKeyVersion = "ssl_client_key_wo_version"
)

var backends = childType[fastly.Backend]{
	Type:        "unnest_fastly_backend",
	Description: "A backend of a Fastly service. It is written to the service's draft, and goes live with `unnest_fastly_activation`.",
	Kind:        fastly.BackendKind,
	Schema:      backendSchema,
	VCLOnly:     []string{"auto_loadbalance", "request_condition"},
	Expand:      expandBackend,
	Refine:      refineBackend,
	Save:        saveBackend,
	List:        (*fastly.Client).Backends,
	Create:      (*fastly.Client).CreateBackend,
	Update:      (*fastly.Client).UpdateBackend,
	Delete:      (*fastly.Client).DeleteBackend,
}

// backendFields lists the arguments that Fastly reads back, each bound to its place in b.
func backendFields(b *fastly.Backend) []field {
	return []field{
		host("address", &b.Address, "The backend's host name or IP address.").required(),
		count("port", &b.Port, 80, "The backend's port.").atMost(65535),
		host("override_host", &b.OverrideHost, "The `Host` header to send, in place of the client's."),
		text("shield", &b.Shield, "The Fastly POP that shields the backend."),
		text("healthcheck", &b.HealthCheck, "The name of a health check that the service already has."),
		text("request_condition", &b.RequestCondition, "The name of a condition that the service already has, which selects this backend. VCL only."),
		text("share_key", &b.ShareKey, "Backends with the same key and settings share their health checks, across services."),
		flag("auto_loadbalance", &b.AutoLoadbalance, false, "Whether to balance requests over all backends that have this set. VCL only."),
		count("weight", &b.Weight, 100, "The backend's share of balanced requests."),
		count("error_threshold", &b.ErrorThreshold, 0, "How many errors mark the backend as down."),

		count("connect_timeout", &b.ConnectTimeout, 1000, "How long to wait for a connection, in milliseconds."),
		count("first_byte_timeout", &b.FirstByteTimeout, 15000, "How long to wait for the first byte, in milliseconds."),
		count("between_bytes_timeout", &b.BetweenBytesTimeout, 10000, "How long to wait between bytes, in milliseconds."),
		count("max_conn", &b.MaxConn, 200, "The most connections to keep open."),
		count("max_lifetime", &b.MaxLifetime, 0, "How long a connection may be reused, in milliseconds; 0 is no limit."),
		count("max_use", &b.MaxUse, 0, "How many requests a connection may serve; 0 is no limit."),
		leftToFastly("keepalive_time", &b.KeepaliveTime, schema.TypeInt, "How long to keep an idle connection, in seconds."),
		leftToFastly("prefer_ipv6", &b.PreferIPv6, schema.TypeBool, "Whether to prefer IPv6. Fastly's default is `false` on VCL and `true` on Compute."),

		flag("use_ssl", &b.UseSSL, false, "Whether to connect with TLS. Port 443 does not imply it."),
		flag("ssl_check_cert", &b.SSLCheckCert, true, "Whether to verify the backend's certificate."),
		host("ssl_cert_hostname", &b.SSLCertHostname, "The name that the backend's certificate must have."),
		host("ssl_sni_hostname", &b.SSLSNIHostname, "The name to send in SNI."),
		tlsVersion("min_tls_version", &b.MinTLSVersion, "The oldest TLS version to allow, such as `\"1.2\"`."),
		tlsVersion("max_tls_version", &b.MaxTLSVersion, "The newest TLS version to allow."),
		text("ssl_ciphers", &b.SSLCiphers, "The ciphers to allow, as an OpenSSL cipher list."),
		pem("ssl_ca_cert", &b.SSLCACert, "The certificate of the authority to trust, in PEM form."),
		pem("ssl_client_cert", &b.SSLClientCert, "The certificate that Fastly presents to the backend, in PEM form."),
	}
}

func backendSchema() map[string]*schema.Schema {
	attributes := map[string]*schema.Schema{
		"name": {
			Type: schema.TypeString, Required: true, ForceNew: true, ValidateDiagFunc: arguments.Check(fastly.BackendKind.Check),
			Description: "The backend's name, unique within the service. Changing it replaces the backend, within one activation.",
		},
		attrClientKey: {
			Type: schema.TypeString, Optional: true, WriteOnly: true, Sensitive: true, RequiredWith: []string{attrClientKeyVersion},
			Description: "The private key of `ssl_client_cert`, in PEM form. It is sent when that certificate or `" + attrClientKeyVersion + "` changes.",
		},
		attrClientKeyVersion: {
			Type: schema.TypeInt, Optional: true, RequiredWith: []string{attrClientKey}, ValidateFunc: validation.IntAtLeast(1),
			Description: "Change this number to send the key again. Removing it, along with the key, removes the key from the backend.",
		},
	}
	for _, f := range backendFields(&fastly.Backend{}) {
		attributes[f.name] = f.schema
	}
	return attributes
}

func expandBackend(values arguments.Values) fastly.Backend {
	backend := fastly.Backend{Name: values.String("name")}
	for _, f := range backendFields(&backend) {
		f.load(values(f.name))
	}
	return backend
}

func refineBackend(d *schema.ResourceData, want *fastly.Backend) {
	config := d.GetRawConfig()
	if config.GetAttr("keepalive_time").IsNull() {
		want.KeepaliveTime = nil
	}
	if config.GetAttr("prefer_ipv6").IsNull() {
		want.PreferIPv6 = nil
	}
	// The key follows its certificate, so that undoing a rollback or an abandoned change restores both.
	switch key, newCertificate := config.GetAttr(attrClientKey), d.HasChange("ssl_client_cert"); {
	case !newCertificate && !d.HasChange(attrClientKeyVersion):
	case !key.IsNull():
		want.SSLClientKey = new(key.AsString())
	case d.HasChange(attrClientKeyVersion), want.SSLClientCert == "":
		want.SSLClientKey = new("")
	}
}

func saveBackend(d *schema.ResourceData, backend fastly.Backend) error {
	var errs []error
	for _, f := range backendFields(&backend) {
		errs = append(errs, d.Set(f.name, f.value()))
	}
	return errors.Join(errs...)
}

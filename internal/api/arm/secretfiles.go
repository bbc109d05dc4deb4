package arm

import (
	"bytes"
	"crypto"
	"crypto/x509"
	"encoding/base64"
	"fmt"
	"os"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"software.sslmate.com/src/go-pkcs12"
)

// readText reads a file that holds one value, however an editor or a shell saved it.
func readText(path string) (string, error) {
	saved, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), saved)
	if err != nil {
		return "", fmt.Errorf("decoding %s: %w", path, err)
	}
	if text = bytes.TrimSpace(text); len(text) == 0 {
		return "", fmt.Errorf("%s is empty", path)
	}
	return string(text), nil
}

func loadCertificate(s SignIn) ([]*x509.Certificate, crypto.PrivateKey, error) {
	bundle, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(s.ClientCertificate), ""))
	if err != nil {
		return nil, nil, fmt.Errorf("client_certificate is not base64: %w", err)
	}
	if len(bundle) == 0 {
		if bundle, err = os.ReadFile(s.ClientCertificatePath); err != nil {
			return nil, nil, fmt.Errorf("client_certificate_path: %w", err)
		}
	}
	if bytes.Contains(bundle, []byte("-----BEGIN")) {
		return azidentity.ParseCertificates(bundle, nil)
	}
	// azidentity cannot read PKCS#12 with a SHA-256 MAC, which is what OpenSSL 3 writes.
	key, leaf, authorities, err := pkcs12.DecodeChain(bundle, s.ClientCertificatePassword)
	if err != nil {
		return nil, nil, fmt.Errorf("reading the certificate as PKCS#12: %w", err)
	}
	return append([]*x509.Certificate{leaf}, authorities...), key, nil
}

package controlplane

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	certutil "k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

// Certificate is a serving certificate on disk.
type Certificate struct {
	CertFile, KeyFile string
	// CA is the PEM of the authority that signed it.
	CA []byte

	hosts     []string
	authority *authority
}

// NewCertificate writes tls.crt and tls.key into dir, signed by a new authority. The certificate is
// valid for loopback, for the default webhook Service, and for hosts.
func NewCertificate(dir string, hosts ...string) (*Certificate, error) {
	ca, err := newAuthority()
	if err != nil {
		return nil, err
	}
	return ca.writeServing(dir, append(append(ServiceHosts(WebhookNamespace), loopback, "localhost"), hosts...))
}

// Reissue writes a new key and certificate into dir, for the same hosts and from the same authority.
func (c *Certificate) Reissue(dir string) (*Certificate, error) {
	return c.authority.writeServing(dir, c.hosts)
}

// Client returns a new HTTP client that trusts only the certificate's authority.
func (c *Certificate) Client() *http.Client {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(c.CA)
	return &http.Client{Transport: &http.Transport{
		TLSClientConfig:     &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12},
		MaxIdleConnsPerHost: 128,
	}}
}

// ServiceHosts returns the DNS names of the webhook Service in namespace, as service-ca issues them.
func ServiceHosts(namespace string) []string {
	host := WebhookService + "." + namespace + ".svc"
	return []string{host, host + ".cluster.local"}
}

type authority struct {
	cert *x509.Certificate
	key  *ecdsa.PrivateKey
}

func newAuthority() (*authority, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	cert, err := certutil.NewSelfSignedCACert(certutil.Config{CommonName: "guardbee-test-ca"}, key)
	return &authority{cert: cert, key: key}, err
}

func (a *authority) pem() []byte { return certificatePEM(a.cert.Raw) }

func certificatePEM(der []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: certutil.CertificateBlockType, Bytes: der})
}

func (a *authority) issue(template *x509.Certificate) (certPEM, keyPEM []byte, err error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().AddDate(1, 0, 0)
	template.KeyUsage = x509.KeyUsageDigitalSignature
	der, err := x509.CreateCertificate(rand.Reader, template, a.cert, key.Public(), a.key)
	if err != nil {
		return nil, nil, err
	}
	keyPEM, err = keyutil.MarshalPrivateKeyToPEM(key)
	return certificatePEM(der), keyPEM, err
}

func (a *authority) issueClient(user string, groups []string) (certPEM, keyPEM []byte, err error) {
	return a.issue(&x509.Certificate{
		Subject:     pkix.Name{CommonName: user, Organization: groups},
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	})
}

func (a *authority) writeServing(dir string, hosts []string) (*Certificate, error) {
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: hosts[0]},
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	for _, host := range hosts {
		if ip := net.ParseIP(host); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, host)
		}
	}
	certPEM, keyPEM, err := a.issue(template)
	if err != nil {
		return nil, err
	}
	c := &Certificate{
		CertFile: filepath.Join(dir, "tls.crt"), KeyFile: filepath.Join(dir, "tls.key"),
		CA: a.pem(), hosts: hosts, authority: a,
	}
	return c, errors.Join(os.MkdirAll(dir, 0o750), os.WriteFile(c.CertFile, certPEM, 0o600), os.WriteFile(c.KeyFile, keyPEM, 0o600))
}

package manifests

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"slices"

	certutil "k8s.io/client-go/util/cert"
)

// CertificateAnnotation holds, on each pod, the user's certificate that the pod serves. A new one therefore
// rolls the pods, which is quicker than a kubelet's update of their Secret, and shows when all have it.
const CertificateAnnotation = "guardbee.managed.openshift.io/certificate"

// PEM is a file's text, with its name for messages.
type PEM struct {
	Name string
	Text []byte
}

// Certificate is a serving certificate that the user has.
type Certificate struct {
	// Chain starts with the server's own certificate.
	Chain *PEM
	// Authorities are all trusted, so that one can take over from another. There may be none if the
	// chain ends in a self-signed certificate.
	Authorities []*PEM
	// Key is nil if the user creates the Secret.
	Key *PEM
	// Previous are those that the cluster's pods serve now. They are trusted too, whoever issued them.
	Previous []*PEM
}

// verified checks what an API server will, since a failed handshake admits the request. It encodes
// the certificates afresh, so that a key in the same file cannot reach a caBundle.
func (c *Certificate) verified(host string) (chainPEM, authoritiesPEM []byte, err error) {
	chain, err := c.Chain.certificates()
	if err != nil {
		return nil, nil, err
	}
	var authorities []*x509.Certificate
	for _, file := range c.Authorities {
		certificates, err := file.certificates()
		if err != nil {
			return nil, nil, err
		}
		authorities = append(authorities, certificates...)
	}
	if last := chain[len(chain)-1]; authorities == nil {
		if !bytes.Equal(last.RawIssuer, last.RawSubject) {
			return nil, nil, fmt.Errorf("%s: the certificate of its issuer, %q, is needed too", c.Chain.Name, last.Issuer)
		}
		authorities = append(authorities, last)
	}
	if _, err := chain[0].Verify(x509.VerifyOptions{DNSName: host, Roots: pool(authorities), Intermediates: pool(chain[1:])}); err != nil {
		return nil, nil, fmt.Errorf("%s: an API server would not trust it for %s: %w", c.Chain.Name, host, err)
	}
	if c.Key != nil {
		if _, err := tls.X509KeyPair(c.Chain.Text, c.Key.Text); err != nil {
			return nil, nil, fmt.Errorf("%s: not the unencrypted key of %s: %w", c.Key.Name, c.Chain.Name, err)
		}
	}
	// An API server accepts a certificate that is itself in the bundle, so the old CA is not needed.
	for _, file := range c.Previous {
		served, err := file.certificates()
		if err != nil {
			return nil, nil, err
		}
		if !served[0].Equal(chain[0]) && !slices.ContainsFunc(authorities, served[0].Equal) {
			authorities = append(authorities, served[0])
		}
	}
	if chainPEM, err = certutil.EncodeCertificates(chain...); err != nil {
		return nil, nil, err
	}
	authoritiesPEM, err = certutil.EncodeCertificates(authorities...)
	return chainPEM, authoritiesPEM, err
}

// own is the server's own certificate, however its file is written.
func (c *Certificate) own() ([]byte, error) {
	chain, err := c.Chain.certificates()
	if err != nil {
		return nil, err
	}
	return certutil.EncodeCertificates(chain[0])
}

func (p *PEM) certificates() ([]*x509.Certificate, error) {
	certificates, err := certutil.ParseCertsPEM(p.Text)
	if err != nil {
		return nil, fmt.Errorf("%s: expected PEM certificates: %w", p.Name, err)
	}
	return certificates, nil
}

func pool(certificates []*x509.Certificate) *x509.CertPool {
	all := x509.NewCertPool()
	for _, certificate := range certificates {
		all.AddCert(certificate)
	}
	return all
}

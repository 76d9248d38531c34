package config

import (
	"crypto/tls"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

var tlsVersions = map[string]uint16{"": tls.VersionTLS12, "VersionTLS12": tls.VersionTLS12, "VersionTLS13": tls.VersionTLS13}

// defaultCipherSuites are OpenShift's Intermediate profile.
var defaultCipherSuites = []uint16{
	tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, tls.TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256,
	tls.TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384, tls.TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384,
	tls.TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256, tls.TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256,
}

func cipherSuites() map[string]uint16 {
	ids := map[string]uint16{}
	for _, suite := range tls.CipherSuites() {
		ids[suite.Name] = suite.ID
	}
	return ids
}

// Apply restricts a server's TLS configuration.
func (t TLS) Apply(to *tls.Config) {
	to.MinVersion, to.CipherSuites = tlsVersions[t.MinVersion], nil
	for _, name := range t.CipherSuites {
		to.CipherSuites = append(to.CipherSuites, cipherSuites()[name])
	}
	if len(to.CipherSuites) == 0 {
		to.CipherSuites = defaultCipherSuites
	}
}

func (t TLS) validate(at *field.Path) field.ErrorList {
	var errs field.ErrorList
	if _, known := tlsVersions[t.MinVersion]; !known {
		errs = append(errs, field.NotSupported(at.Child("minVersion"), t.MinVersion, []string{"VersionTLS12", "VersionTLS13"}))
	}
	for i, name := range t.CipherSuites {
		if _, known := cipherSuites()[name]; !known {
			errs = append(errs, field.NotSupported(at.Child("cipherSuites").Index(i), name, slices.Sorted(maps.Keys(cipherSuites()))))
		}
	}
	return errs
}

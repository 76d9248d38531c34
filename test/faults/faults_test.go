package faults_test

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/load"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

func trust(s *controlplane.Server) *tls.Config {
	return s.Client.Transport.(*http.Transport).TLSClientConfig.Clone()
}

// underLoad runs a fault while admits and denials stream in, on kept and on new connections.
func underLoad(t *testing.T, s *controlplane.Server, baseURL func() string, fault func(), more ...load.Review) {
	t.Helper()
	if baseURL == nil {
		baseURL = func() string { return s.URL }
	}
	reviews := append([]load.Review{bundleUpdate(t, 1000, true), bundleUpdate(t, 1000, false)}, more...)
	kept, fresh := load.NewClient(trust(s)), load.NewClient(trust(s))
	fresh.Transport.(*http.Transport).DisableKeepAlives = true
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	results := make(chan *load.Result, 2)
	for _, client := range []*http.Client{kept, fresh} {
		go func() { results <- load.Send(ctx, client, baseURL, 2, reviews...) }()
	}
	fault()
	stop()
	for range 2 {
		result := <-results
		t.Logf("%d answered, %d failed, %d wrong", result.Answered, result.Failed, result.Wrong)
		assert.NoError(t, result.FirstProblem)
		assert.Positive(t, result.Answered)
	}
}

func read(t *testing.T, path string) []byte {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return text
}

func awaitServing(t *testing.T, s *controlplane.Server, certificate *controlplane.Certificate) {
	t.Helper()
	want, err := tls.LoadX509KeyPair(certificate.CertFile, certificate.KeyFile)
	require.NoError(t, err)
	sandbox.Eventually(t, func() error {
		connection, err := tls.Dial("tcp", s.Address, trust(s))
		require.NoError(t, err)
		defer connection.Close()
		if !connection.ConnectionState().PeerCertificates[0].Equal(want.Leaf) {
			return errors.New("another certificate is served")
		}
		return nil
	})
	sandbox.AwaitMetric(t, s, "guardbee_certificate_expiry_timestamp_seconds", float64(want.Leaf.NotAfter.Unix()))
}

func TestCertificateRotation(t *testing.T) {
	first, err := controlplane.NewCertificate(t.TempDir())
	require.NoError(t, err)
	// This is how a kubelet lays out a Secret, and swaps it.
	mount := t.TempDir()
	data, certFile, keyFile := filepath.Join(mount, "..data"), filepath.Join(mount, "tls.crt"), filepath.Join(mount, "tls.key")
	swapTo := func(c *controlplane.Certificate) {
		require.NoError(t, errors.Join(os.Symlink(filepath.Dir(c.CertFile), data+"_tmp"), os.Rename(data+"_tmp", data)))
	}
	swapTo(first)
	require.NoError(t, errors.Join(os.Symlink("..data/tls.crt", certFile), os.Symlink("..data/tls.key", keyFile)))
	s := start(t, controlplane.ServerOptions{Certificate: first, Args: []string{"--tls-cert", certFile, "--tls-key", keyFile}})
	reissue := func() *controlplane.Certificate {
		next, err := first.Reissue(t.TempDir())
		require.NoError(t, err)
		return next
	}

	underLoad(t, s, nil, func() {
		for range 2 {
			next := reissue()
			swapTo(next)
			awaitServing(t, s, next)
		}

		next := reissue()
		for _, text := range [][]byte{read(t, next.CertFile)[:100], read(t, next.CertFile)} {
			complaints := strings.Count(s.Logs(), `"level":"ERROR"`)
			require.NoError(t, os.WriteFile(certFile, text, 0o600))
			sandbox.Eventually(t, func() error {
				if strings.Count(s.Logs(), `"level":"ERROR"`) == complaints {
					return errors.New("the half-written pair has not been tried")
				}
				return nil
			})
		}
		require.NoError(t, os.WriteFile(keyFile, read(t, next.KeyFile), 0o600))
		awaitServing(t, s, next)
	})
}

func TestARollingRestartFailsNoCall(t *testing.T) {
	old := start(t, controlplane.ServerOptions{Args: []string{"--shutdown-delay", "5s"}})
	successor := start(t, controlplane.ServerOptions{Certificate: old.Certificate})
	var endpoint atomic.Pointer[string]
	endpoint.Store(&old.URL)
	underLoad(t, old, func() string { return *endpoint.Load() }, func() {
		stopped := make(chan error)
		go func() { stopped <- old.Stop() }()
		sandbox.Eventually(t, func() error {
			response, err := old.Client.Get(old.MetricsURL + "/readyz")
			require.NoError(t, err)
			defer response.Body.Close()
			if response.StatusCode != http.StatusServiceUnavailable {
				return fmt.Errorf("readiness is %s", response.Status)
			}
			return nil
		})
		denied := bundleUpdate(t, 100, false)
		response, err := old.Certificate.Client().Post(old.URL+denied.Path, "application/json", bytes.NewReader(denied.Body))
		require.NoError(t, err, "an unready server still takes new connections")
		defer response.Body.Close()
		assert.True(t, response.Close, "and sends its clients elsewhere")

		endpoint.Store(&successor.URL)
		assert.NoError(t, <-stopped)
	})
}

func TestABrokenConfigurationNeverReplacesAWorkingOne(t *testing.T) {
	path, working := sandbox.Configuration(t, ""), read(t, hostPaths)
	require.NoError(t, os.WriteFile(path, working, 0o600))
	s := start(t, controlplane.ServerOptions{Config: path})
	pod := newReview(t, "host-paths", offline.Change{Caller: load.Customer,
		Object: load.Object(`{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: shop}, spec: {volumes: [{hostPath: {path: /app}}]}}`)}, false)

	underLoad(t, s, nil, func() {
		for _, broken := range [][]byte{nil, bytes.Replace(working, []byte(".filter("), []byte(".filtre("), 1), append([]byte("\x00{"), working...)} {
			require.NoError(t, os.WriteFile(path, broken, 0o600))
			sandbox.AwaitMetric(t, s, "guardbee_configuration_valid", 0)
			require.NoError(t, os.WriteFile(path, working, 0o600))
			sandbox.AwaitMetric(t, s, "guardbee_configuration_valid", 1)
		}
	}, pod)

	require.NoError(t, os.WriteFile(path, append(working, "\noverrides: {host-paths: {mode: warn}}\ntls: {minVersion: VersionTLS13}"...), 0o600))
	sandbox.Eventually(t, func() error {
		if answer := verdict(t, s, pod.Path, bytes.NewReader(pod.Body)); !answer.Allowed || len(answer.Warnings) != 1 {
			return errors.New("the new mode is not in force")
		}
		return nil
	})
	assert.ErrorContains(t, handshake(s, tls.VersionTLS12), "protocol version")
}

func handshake(s *controlplane.Server, version uint16, suites ...uint16) error {
	config := trust(s)
	config.MinVersion, config.MaxVersion, config.CipherSuites = version, version, suites
	connection, err := tls.Dial("tcp", s.Address, config)
	if err != nil {
		return err
	}
	return connection.Close()
}

func TestTLSIsModernByDefault(t *testing.T) {
	s := start(t, controlplane.ServerOptions{})
	assert.NoError(t, handshake(s, tls.VersionTLS12))
	assert.ErrorContains(t, handshake(s, tls.VersionTLS11), "protocol version")
	assert.ErrorContains(t, handshake(s, tls.VersionTLS12, tls.TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA, tls.TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA), "handshake failure")
}

func TestTheAPIServerGoingAwayDisturbsNoOtherGuardrail(t *testing.T) {
	cluster := sandbox.StartCluster(t, controlplane.Options{})
	kubeconfig, err := cluster.KubeconfigFile(controlplane.AdminUser, controlplane.AdminGroup)
	require.NoError(t, err)
	cluster.StopAPIServer()
	s := start(t, controlplane.ServerOptions{Kubeconfig: kubeconfig, Config: filepath.Join(controlplane.ModuleRoot(), "examples", "namespace-owner", "guardbee.yaml")})
	debugPod := newReview(t, "podimagespec-mutation", offline.Change{Caller: load.Customer, Object: load.Object(`{apiVersion: v1, kind: Pod,
		metadata: {name: a, namespace: shop}, spec: {containers: [{image: "image-registry.openshift-image-registry.svc:5000/openshift/cli:latest"}]}}`)}, true)

	underLoad(t, s, nil, func() {
		for range 2 {
			sandbox.AwaitMetric(t, s, "guardbee_role_bindings_unreadable", 1)
			require.NoError(t, cluster.StartAPIServer())
			sandbox.AwaitMetric(t, s, "guardbee_role_bindings_unreadable", 0)
			cluster.StopAPIServer()
		}
	}, debugPod)
}

package hub

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/kube"
)

// Each address is a loopback one. The server's certificate is for 127.0.0.1, and only 127.0.0.2 and that are listened on.
func TestAClusterIsReachedAsHiveReachesIt(t *testing.T) {
	start := func(host string) (*httptest.Server, string) {
		server := httptest.NewUnstartedServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
			assert.NoError(t, json.NewEncoder(out).Encode(host+" "+r.Header.Get("Authorization")))
		}))
		require.NoError(t, server.Listener.Close())
		var err error
		server.Listener, err = net.Listen("tcp", host+":0")
		require.NoError(t, err)
		server.StartTLS()
		t.Cleanup(server.Close)
		return server, fmt.Sprint(server.Listener.Addr().(*net.TCPAddr).Port)
	}
	public, publicPort := start("127.0.0.1")
	_, privatePort := start("127.0.0.2")
	for _, c := range []struct{ name, server, spec, active, want string }{
		{"an active override", "127.0.0.2:" + privatePort, `"apiURLOverride": "127.0.0.1:` + publicPort + `"`, "True", "127.0.0.1 Bearer t"},
		{"an override that is not active", "127.0.0.1:" + publicPort, `"apiURLOverride": "127.0.0.2:` + privatePort + `"`, "False", "127.0.0.1 Bearer t"},
		{"an address", "127.0.0.1:" + privatePort, `"apiServerIPOverride": "127.0.0.2"`, "False", "127.0.0.2 Bearer t"},
		{"both", "127.0.0.1:" + publicPort, `"apiURLOverride": "https://127.0.0.1:` + privatePort + `", "apiServerIPOverride": "127.0.0.2"`, "True", "127.0.0.2 Bearer t"},
		{"a name that the certificate lacks", "127.0.0.1:" + publicPort, `"apiURLOverride": "127.0.0.2:` + privatePort + `"`, "True", "failed to verify certificate"},
		{"no TLS", "127.0.0.1:" + publicPort, `"apiURLOverride": "http://127.0.0.1:` + publicPort + `"`, "True", "neither an https URL"},
	} {
		var deployment inventory.Deployment
		require.NoError(t, json.Unmarshal(fmt.Appendf(nil, `{"spec": {"controlPlaneConfig": {%s}},
			"status": {"conditions": [{"type": "ActiveAPIURLOverride", "status": %q}]}}`, c.spec, c.active), &deployment))
		kubeconfig, err := clientcmd.Write(clientcmdapi.Config{CurrentContext: "c",
			Contexts:  map[string]*clientcmdapi.Context{"c": {Cluster: "c", AuthInfo: "c"}},
			AuthInfos: map[string]*clientcmdapi.AuthInfo{"c": {Token: "t"}},
			Clusters: map[string]*clientcmdapi.Cluster{"c": {Server: "https://" + c.server,
				CertificateAuthorityData: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: public.Certificate().Raw})}}})
		require.NoError(t, err)
		var got string
		if err := Reach(&corev1.Secret{Data: map[string][]byte{"kubeconfig": kubeconfig}}, deployment.Cluster().Route, func(access *rest.Config) error {
			client, err := kube.New(access)
			if err == nil {
				got, err = kube.Receive[string](t.Context(), client.REST.Get())
			}
			return err
		}); err != nil {
			got = err.Error()
		}
		assert.Contains(t, got, c.want, c.name)
	}
}

// Package imageapi stands in for the part of OpenShift's aggregated API that podimagespec-mutation reads.
package imageapi

import (
	"encoding/json"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	imagev1 "github.com/openshift/api/image/v1"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/guardbee/guardbee/test/rig/controlplane"
)

// ExternalRegistry holds the image behind every tag.
const ExternalRegistry = "registry.example.com/"

// API stands before a guest's API server, and serves the ImageStreamTags that no CRD can, as
// their names hold a colon. The tag slow:latest never answers, and away:latest is unavailable.
type API struct {
	Kubeconfig []byte
	Requests   atomic.Int64
}

// Start serves for as long as the test runs.
func Start(t *testing.T, guest *controlplane.Cluster) *API {
	address, err := url.Parse(guest.Config.Host)
	require.NoError(t, err)
	proxy := httputil.NewSingleHostReverseProxy(address)
	proxy.Transport, err = rest.TransportFor(guest.Config)
	require.NoError(t, err)

	mux := http.NewServeMux()
	mux.Handle("/", proxy)
	mux.HandleFunc("GET /apis/image.openshift.io/v1/namespaces/openshift/imagestreamtags/{name}", func(w http.ResponseWriter, r *http.Request) {
		switch name := r.PathValue("name"); name {
		case "slow:latest":
			<-r.Context().Done()
		case "away:latest":
			http.Error(w, "service unavailable", http.StatusServiceUnavailable)
		default:
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(imagev1.ImageStreamTag{
				TypeMeta: metav1.TypeMeta{APIVersion: imagev1.GroupVersion.String(), Kind: "ImageStreamTag"}, ObjectMeta: metav1.ObjectMeta{Name: name},
				Tag: &imagev1.TagReference{From: &corev1.ObjectReference{Kind: "DockerImage", Name: ExternalRegistry + name}},
			})
		}
	})
	api := &API{}
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/apis/image") {
			api.Requests.Add(1)
		}
		mux.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	api.Kubeconfig, err = clientcmd.Write(clientcmdapi.Config{
		Clusters: map[string]*clientcmdapi.Cluster{"guest": {Server: server.URL,
			CertificateAuthorityData: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})}},
		Contexts:       map[string]*clientcmdapi.Context{"guest": {Cluster: "guest"}},
		CurrentContext: "guest",
	})
	require.NoError(t, err)
	return api
}

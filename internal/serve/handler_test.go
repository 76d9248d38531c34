package serve

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/serve/cluster"
	"github.com/guardbee/guardbee/test/rig/load"
)

func TestConcurrentReviewsKeepTheirOwnText(t *testing.T) {
	fleet, err := config.Parse("guardbee.yaml", []byte("apiVersion: "+config.APIVersion+"\nkind: "+config.Kind+`
guardrails:
  - name: echo
    match: {rules: [{apiGroups: [""], resources: [configmaps]}]}
    exempt: [{users: [user-0]}]
    checks: [{offenders: "[object.metadata.name + ' in ' + object.metadata.namespace]", message: stop.}]`))
	require.NoError(t, err)
	g, err := fleet.Guardrail("echo")
	require.NoError(t, err)
	h := newHandler(cluster.New(func() (*rest.Config, error) { return nil, rest.ErrNotInCluster }), slog.New(slog.NewJSONHandler(io.Discard, nil)))
	h.serve(fleet, false, h.cluster.View(t.Context(), nil))

	var senders sync.WaitGroup
	for sender := range 8 {
		senders.Go(func() {
			for i := range 40 {
				user, name := fmt.Sprint("user-", i%5), fmt.Sprintf("map-%d-%d", sender, i)
				object := load.ConfigMap("shop", name, []int{100, 5000, 2 * smallBody}[i%3])
				sent := load.NewReview(name, g.Guardrail, offline.Change{Caller: offline.Caller(user), Object: object}, false)
				recorder := httptest.NewRecorder()
				h.ServeHTTP(recorder, httptest.NewRequest(http.MethodPost, sent.Path, bytes.NewReader(sent.Body)))
				var got admissionv1.AdmissionReview
				if assert.NoError(t, json.Unmarshal(recorder.Body.Bytes(), &got)) && assert.Equal(t, user == "user-0", got.Response.Allowed) && !got.Response.Allowed {
					assert.Equal(t, "echo refuses "+name+" in shop: stop.", got.Response.Result.Message)
				}
			}
		})
	}
	senders.Wait()
}

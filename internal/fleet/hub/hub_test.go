package hub

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"testing"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

func serving(t *testing.T, respond func(*http.Request) any) *Hub {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		out.Header().Set("Content-Type", "application/json")
		assert.NoError(t, json.NewEncoder(out).Encode(respond(r)))
	}))
	t.Cleanup(server.Close)
	h, err := New(&rest.Config{Host: server.URL})
	require.NoError(t, err)
	return h
}

func TestEveryPageIsReadAndEveryReasonToSkip(t *testing.T) {
	type deployment = *hivev1.ClusterDeployment
	annotate := func(key, value string) func(deployment) {
		return func(d deployment) { d.Annotations = map[string]string{"hive.openshift.io/" + key: value} }
	}
	pages := []struct {
		edit func(deployment)
		want inventory.Skip
	}{
		{annotate("syncset-pause", "false"), ""},
		{annotate("syncset-pause", "True"), inventory.Paused},
		{annotate("reconcile-pause", "1"), inventory.Paused},
		{annotate("relocate", ""), inventory.Relocating},
		{func(d deployment) { d.DeletionTimestamp = new(metav1.Now()) }, inventory.Deleting},
		{func(d deployment) { d.Spec.Installed = false }, inventory.NotInstalled},
		{func(d deployment) { d.Status.Conditions[0].Status = corev1.ConditionUnknown }, inventory.Unreachable},
		{func(d deployment) { d.Status.Conditions = nil }, inventory.Unreachable},
		{func(d deployment) { d.Status.Conditions, d.Spec.PowerState = nil, hivev1.ClusterPowerStateHibernating }, inventory.Hibernating},
	}
	found, err := serving(t, func(r *http.Request) any {
		var list hivev1.ClusterDeploymentList
		if token := r.URL.Query().Get("continue"); path.Base(r.URL.Path) == "clusterdeployments" {
			list.Items = append(list.Items, *fleettest.Deployment("n", "c"+token, nil))
			if pages[len(token)].edit(&list.Items[0]); len(token) < len(pages)-1 {
				list.Continue = token + "x"
			}
		}
		return list
	}).Inventory(t.Context())
	require.NoError(t, err)
	require.Len(t, found.Clusters, len(pages))
	for i, page := range pages {
		assert.Equal(t, page.want, found.Clusters[i].Skipped, i)
	}
}

func TestAKubeconfigThatIsNotSelfContainedIsRefusedUnquoted(t *testing.T) {
	const around = "{kind: Config, apiVersion: v1, clusters: [{name: a, cluster: {server: https://127.0.0.1}}], users: [{name: a, user: {%s}}]}"
	for _, user := range []string{"exec: {command: secret}", "tokenFile: secret", "client-key: secret", "token: [secret"} {
		err := serving(t, func(*http.Request) any {
			return corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "admin"}, Data: map[string][]byte{"kubeconfig": fmt.Appendf(nil, around, user)}}
		}).Visit(t.Context(), inventory.Cluster{Namespace: "n", KubeconfigSecret: "admin"}, nil)
		assert.EqualError(t, err, "the Secret admin holds no kubeconfig, or one that runs programs or reads files")
	}
}

func TestTwoReleasesWithManyRingsFitTheState(t *testing.T) {
	file := config.File{APIVersion: config.APIVersion, Kind: config.Kind}
	for i := range 7 {
		file.Rings = append(file.Rings, config.Ring{Name: fmt.Sprint("r", i), Selector: guardrail.Where(guardrail.In(fleettest.Ring, fmt.Sprint(i)))})
	}
	file.Rings = append(file.Rings, config.Ring{Name: "rest"})
	state := State{Unfinished: true, Previous: fleettest.Release(t, file, "1"), Journal: fleettest.Release(t, file, "2")}
	packed, err := encodeState(state)
	require.NoError(t, err)
	assert.Less(t, len(packed), 128<<10)
	unpacked, err := decodeState(packed)
	require.NoError(t, err)
	assert.Equal(t, state, unpacked)

	_, err = decodeState(packed[:len(packed)/2])
	assert.Error(t, err)
}

// The file is what commit 4e73d3f stored on a hub, with its built-in guardrails, when a rollout halted at the first ring.
func TestTheFirstReleasesStateOpens(t *testing.T) {
	packed, err := os.ReadFile("testdata/v1-state.json.gz")
	require.NoError(t, err)
	state, err := serving(t, func(*http.Request) any {
		return corev1.ConfigMap{BinaryData: map[string][]byte{stateKey: packed}}
	}).State(t.Context(), Place{"default", "guardbee"})
	require.NoError(t, err)
	assert.True(t, state.Unfinished)
	assert.NotEmpty(t, state.Release)
	assert.Equal(t, []string{"canary", "rest"}, predict.RingOrder(state.Previous))
	assert.Equal(t, []string{"example.com/gb@sha256:first"}, predict.ReleaseOf(state.Previous).Images)

	// Its webhooks do not record their modes.
	for version, form := range map[string]predict.Form{"4.16": predict.Webhook, "4.18": predict.WebhookAndPolicy} {
		guardrails := predict.Parse(state.Previous).For(fleettest.Labels(guardrail.VersionLabel, version)).Guardrails()
		assert.Equal(t, guardrail.Warn, guardrails["pod-validation"].Mode, version)
		assert.Equal(t, guardrail.Deny, guardrails["scc-validation"].Mode, version)
		assert.Equal(t, form, guardrails["scc-validation"].Form, version)
	}
}

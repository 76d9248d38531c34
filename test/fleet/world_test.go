// Package fleet_test runs the fleet commands against a real API server with Hive's CRDs.
package fleet_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	hiveinternal "github.com/openshift/hive/apis/hiveinternal/v1alpha1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/fleettest"
	"github.com/guardbee/guardbee/test/rig/hivesim"
)

// server is the hub. In a test that needs real objects, it is also the one cluster that has them.
var server *controlplane.Cluster

func TestMain(m *testing.M) {
	controlplane.RunTests(m, &server, controlplane.Options{Hive: true, OpenShift: true})
}

const (
	home            = "default"
	serverNamespace = "openshift-validation-webhook"
)

// member is a cluster that the predictor simulates. If real is set, hivesim also applies its objects to the API server.
type member struct {
	*predict.Cluster
	deployment *hivev1.ClusterDeployment
	sync       *hiveinternal.ClusterSync
	real       *hivesim.Syncer
	// refuses is text that fails any apply set that holds it.
	refuses string
	// lacksPolicies is true while the cluster's label names a release that its API server has not reached.
	lacksPolicies bool
	// starts, if set on the real cluster, says whether pods with an image become ready.
	starts func(image string) bool
	// lost are the real objects that were deleted.
	lost []string
}

func (m *member) guardrails() []string {
	var names []string
	for name := range m.Objects.Real().Guardrails() {
		names = append(names, name)
	}
	return names
}

// world is a hub behind a proxy. Hive makes a pass after each write of a set, so it sees every state.
type world struct {
	*testing.T
	api     *controlplane.Cluster
	url     string
	hub     *hub.Hub
	mu      sync.Mutex
	members map[string]*member
	sets    []syncset.Set
	// requests read like "PUT selectorsyncsets".
	requests []string
	// dieAfter cuts the client off once it has returned true.
	dieAfter func(request string) bool
	dead     bool
}

func newWorld(t *testing.T) *world { return newWorldOn(t, server) }

func newWorldOn(t *testing.T, server *controlplane.Cluster) *world {
	t.Helper()
	w := &world{T: t, api: server, members: map[string]*member{}}
	target, err := url.Parse(server.Config.Host)
	require.NoError(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	proxy.Transport, err = rest.TransportFor(server.Config)
	require.NoError(t, err)
	front := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("watch") {
			proxy.ServeHTTP(out, r)
			return
		}
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.dead {
			http.Error(out, "cut off", http.StatusGone)
			return
		}
		r.Header.Del("Accept-Encoding")
		response := httptest.NewRecorder()
		proxy.ServeHTTP(response, r)
		resource := path.Base(r.URL.Path)
		if !strings.HasSuffix(resource, "s") || r.Method == http.MethodPatch || strings.Contains(resource, "-") {
			resource = path.Base(path.Dir(r.URL.Path))
		}
		request := r.Method + " " + resource
		w.requests = append(w.requests, request)
		if r.Method != http.MethodGet && resource == "selectorsyncsets" && response.Code < http.StatusBadRequest {
			w.follow(r, response.Body.Bytes())
		} else if m := w.members[path.Base(r.URL.Path)]; r.Method == http.MethodPatch && m != nil {
			m.deployment = &hivev1.ClusterDeployment{}
			assert.NoError(t, json.Unmarshal(response.Body.Bytes(), m.deployment))
			w.syncAll()
		}
		out.Header().Set("Content-Type", "application/json")
		out.WriteHeader(response.Code)
		_, _ = out.Write(response.Body.Bytes())
		w.dead = w.dieAfter != nil && w.dieAfter(request)
	}))
	w.url = front.URL
	w.hub, err = hub.New(&rest.Config{Host: front.URL})
	require.NoError(t, err)
	t.Cleanup(func() {
		front.Close()
		w.clear()
	})
	return w
}

func (w *world) clear() {
	ctx := context.Background()
	for _, kind := range []client.Object{&hivev1.SelectorSyncSet{}, &hivev1.ClusterDeployment{}, &hiveinternal.ClusterSync{}, &coordinationv1.Lease{}, &corev1.ConfigMap{}, &corev1.Secret{}} {
		require.NoError(w, w.api.Client.DeleteAllOf(ctx, kind, client.InNamespace(home)))
	}
	for _, m := range w.members {
		if m.real != nil {
			require.NoError(w, m.real.Sync(ctx, nil, nil).Err())
			finishDeletingNamespace(w.T)
		}
	}
}

// finishDeletingNamespace stands in for the namespace controller.
func finishDeletingNamespace(t *testing.T) {
	t.Helper()
	namespace := &corev1.Namespace{}
	if server.Client.Get(context.Background(), client.ObjectKey{Name: serverNamespace}, namespace) == nil && namespace.DeletionTimestamp != nil {
		namespace.Spec.Finalizers = nil
		require.NoError(t, server.Client.SubResource("finalize").Update(context.Background(), namespace))
	}
}

func (w *world) add(name string, set labels.Set) *member {
	m := &member{Cluster: predict.NewCluster(), deployment: fleettest.Deployment(home, name, set),
		sync: &hiveinternal.ClusterSync{ObjectMeta: metav1.ObjectMeta{Namespace: home, Name: name}}}
	status := m.deployment.Status
	require.NoError(w, w.api.Client.Create(w.Context(), m.deployment))
	m.deployment.Status = status
	require.NoError(w, w.api.Client.Status().Update(w.Context(), m.deployment))
	require.NoError(w, w.api.Client.Create(w.Context(), m.sync))
	w.members[name] = m
	return m
}

const pause = "hive.openshift.io/syncset-pause"

// edit changes a ClusterDeployment, and lets Hive see it.
func (w *world) edit(m *member, paused bool, more ...string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	m.deployment.Annotations = map[string]string{pause: fmt.Sprint(paused)}
	for pair := range slices.Chunk(more, 2) {
		m.deployment.Labels[pair[0]] = pair[1]
	}
	require.NoError(w, w.api.Client.Update(w.Context(), m.deployment))
	w.syncAll()
}

// install puts sets on the hub as a pipeline would.
func (w *world) install(sets []syncset.Set) {
	for _, set := range sets {
		require.NoError(w, w.api.Client.Create(w.Context(), set.DeepCopy()))
	}
	w.look()
}

// look lets Hive see what has been written past the proxy.
func (w *world) look() {
	direct, err := hub.New(w.api.Config)
	require.NoError(w, err)
	w.sets, err = direct.Sets(w.Context())
	require.NoError(w, err)
	w.syncAll()
}

// follow keeps the sets as the hub has them after a write.
func (w *world) follow(r *http.Request, response []byte) {
	w.sets = syncset.Filter(w.sets, func(set syncset.Set) bool { return set.Name != path.Base(r.URL.Path) })
	if r.Method != http.MethodDelete {
		set, err := syncset.Decode(response)
		assert.NoError(w, err)
		w.sets = append(w.sets, set)
		slices.SortFunc(w.sets, func(a, b syncset.Set) int { return strings.Compare(a.Name, b.Name) })
	}
	w.syncAll()
}

func (w *world) syncAll() {
	parsed := predict.Parse(w.sets)
	for _, m := range w.members {
		if m.deployment.Annotations[pause] != "true" {
			w.pass(m, parsed.For(m.deployment.Labels))
		}
	}
}

func (w *world) pass(m *member, sets predict.Sets) {
	had := m.Objects.Real()
	var deleted []string
	for _, event := range m.Sync(sets) {
		if deleted = append(deleted, "delete "+event.Object.String()); had[event.Object] != nil {
			m.lost = append(m.lost, event.Object.String())
		}
	}
	for ref := range had {
		if now := m.Objects[ref]; now != nil && now.Inert {
			m.lost = append(m.lost, ref.String())
		}
	}
	entries := w.entries(m, sets)
	if m.real != nil {
		result := m.real.Sync(w.Context(), w.sets, m.deployment.Labels)
		entries = result.Status.SelectorSyncSets
		var really []string
		for _, write := range result.Only(hivesim.Delete) {
			really = append(really, write.String())
		}
		assert.ElementsMatch(w, deleted, really, "the predictor and the API server disagree")
		w.updatePods(m)
	}
	if !assert.ObjectsAreEqual(entries, m.sync.Status.SelectorSyncSets) {
		m.sync.Status.SelectorSyncSets = entries
		stored := m.sync.DeepCopy()
		assert.NoError(w, w.api.Client.Status().Update(w.Context(), stored))
		m.sync.ResourceVersion = stored.ResourceVersion
	}
}

// updatePods stands in for the DaemonSet controller on three nodes. An old pod stays until its successor is ready.
func (w *world) updatePods(m *member) {
	daemonSet := &appsv1.DaemonSet{}
	if m.starts == nil || w.api.Client.Get(w.Context(), client.ObjectKey{Namespace: serverNamespace, Name: "validation-webhook"}, daemonSet) != nil {
		return
	}
	daemonSet.Status = appsv1.DaemonSetStatus{ObservedGeneration: daemonSet.Generation, DesiredNumberScheduled: 3, NumberReady: 3, NumberAvailable: 3}
	if m.starts(daemonSet.Spec.Template.Spec.Containers[0].Image) {
		daemonSet.Status.UpdatedNumberScheduled = 3
	}
	assert.NoError(w, w.api.Client.Status().Update(w.Context(), daemonSet))
}

// giveKubeconfig lets rollouts reach the real cluster.
func (w *world) giveKubeconfig(m *member) {
	kubeconfig, err := server.Kubeconfig(controlplane.AdminUser, controlplane.AdminGroup)
	require.NoError(w, err)
	require.NoError(w, w.api.Client.Create(w.Context(), &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: home, Name: m.deployment.Name + "-admin"}, Data: map[string][]byte{"kubeconfig": kubeconfig}}))
}

func (w *world) entries(m *member, sets predict.Sets) (entries []hiveinternal.SyncStatus) {
	for _, set := range w.sets {
		if sets.Named(set.Name) == nil {
			continue
		}
		entry := hiveinternal.SyncStatus{Name: set.Name, ObservedGeneration: set.Generation, Result: hiveinternal.SuccessSyncSetResult, LastTransitionTime: set.CreationTimestamp}
		for i, resource := range set.Spec.Resources {
			ref := syncset.RefOf(resource)
			if set.Spec.ResourceApplyMode == hivev1.SyncResourceApplyMode {
				entry.ResourcesToDelete = append(entry.ResourcesToDelete,
					hivesim.Reference{APIVersion: path.Join(ref.Group, "v1"), Kind: ref.Kind, Namespace: ref.Namespace, Name: ref.Name})
			}
			if m.lacksPolicies && ref.Kind == "ValidatingAdmissionPolicy" && entry.FailureMessage == "" {
				entry.Result = hiveinternal.FailureSyncSetResult
				entry.FailureMessage = fmt.Sprintf("failed to apply resource %d: resource mapping not found for name: %q: no matches for kind %q", i, ref.Name, ref.Kind)
			} else if m.refuses != "" && set.Labels[syncset.RoleLabel] != syncset.Prune && strings.Contains(string(resource.Raw), m.refuses) {
				entry.Result, entry.FailureMessage = hiveinternal.FailureSyncSetResult, fmt.Sprintf("failed to apply resource %d: forbidden", i)
			}
		}
		entries = append(entries, entry)
	}
	return entries
}

func (w *world) writes() int { return len(w.writesAfter(0)) }

// writesAfter lists the requests that wrote, but for the first so many.
func (w *world) writesAfter(count int) []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(w.requests), func(request string) bool { return strings.HasPrefix(request, "GET") })[count:]
}

// assertHas checks that the hub has exactly a release, and each running cluster exactly its objects.
func (w *world) assertHas(release []syncset.Set) {
	w.Helper()
	release, err := transition.Step(nil, release, transition.AllRings) // This puts an earlier release in today's layout.
	require.NoError(w, err)
	assert.Empty(w, transition.Writes(w.sets, release))
	w.assertClustersHave(release)
}

func (w *world) assertClustersHave(release []syncset.Set) {
	w.Helper()
	for name, m := range w.members {
		if m.deployment.Annotations[pause] != "true" {
			assert.True(w, assert.ObjectsAreEqual(predict.Parse(release).For(m.deployment.Labels).Wanted(), m.Objects.Real()), "%s has %v", name, m.guardrails())
		}
	}
}

// stored is an object of the real cluster as JSON, or nothing.
func stored(t *testing.T, apiVersion, kind, namespace, name string) string {
	t.Helper()
	object := &unstructured.Unstructured{Object: map[string]any{"apiVersion": apiVersion, "kind": kind}}
	if err := server.Client.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: name}, object); err != nil {
		require.NoError(t, client.IgnoreNotFound(err))
		return ""
	}
	text, err := object.MarshalJSON()
	require.NoError(t, err)
	return string(text)
}

func storedWebhooks(t *testing.T, bundle string) string {
	t.Helper()
	return stored(t, "admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "", "sre-"+bundle)
}

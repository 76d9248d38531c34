package fleet_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	hiveinternal "github.com/openshift/hive/apis/hiveinternal/v1alpha1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/test/rig/fleettest"
	"github.com/guardbee/guardbee/test/rig/hivesim"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func hubThrough(t testing.TB, through func(http.RoundTripper, *http.Request) (*http.Response, error)) hub.Hubs {
	config := rest.CopyConfig(server.Config)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return roundTripper(func(r *http.Request) (*http.Response, error) { return through(next, r) })
	})
	h, err := hub.New(config)
	require.NoError(t, err)
	return hub.Hubs{h}
}

func TestAFollowedHubShowsChangesWithOrWithoutWatches(t *testing.T) {
	for _, mayWatch := range []bool{true, false} {
		hubs := hubThrough(t, func(next http.RoundTripper, r *http.Request) (*http.Response, error) {
			if r.URL.Query().Has("watch") && !mayWatch {
				return &http.Response{StatusCode: http.StatusForbidden, Body: http.NoBody, Request: r}, nil
			}
			return next.RoundTrip(r)
		})
		t.Cleanup(hubs.Follow(t.Context()))
		await := func(clusters int) {
			require.EventuallyWithT(t, func(c *assert.CollectT) {
				reading := hubs.Read(t.Context())
				assert.NoError(c, reading.Err())
				assert.Len(c, reading.Clusters(), clusters)
			}, time.Minute, 20*time.Millisecond)
		}
		await(0)
		deployment := fleettest.Deployment(home, "new", nil)
		require.NoError(t, server.Client.Create(t.Context(), deployment))
		await(1)
		require.NoError(t, server.Client.Delete(t.Context(), deployment))
		await(0)
	}
}

type countingBody struct {
	io.ReadCloser
	bytes *atomic.Int64
}

func (c countingBody) Read(into []byte) (int, error) {
	n, err := c.ReadCloser.Read(into)
	c.bytes.Add(int64(n))
	return n, err
}

// BenchmarkBytesRead polls a hub of 100 clusters 24 times, as in two minutes of a rollout, while each ClusterSync changes once.
func BenchmarkBytesRead(b *testing.B) {
	const clusters, polls = 100, 24
	release := fleettest.Release(b, fleettest.Small(), "1")
	var status hiveinternal.ClusterSyncStatus
	for _, set := range release {
		require.NoError(b, server.Client.Create(b.Context(), set.DeepCopy()))
		status.SelectorSyncSets = append(status.SelectorSyncSets, hiveinternal.SyncStatus{Name: set.Name, Result: hiveinternal.SuccessSyncSetResult,
			LastTransitionTime: metav1.Now(), ResourcesToDelete: []hivesim.Reference{{APIVersion: "v1", Kind: "ConfigMap", Name: set.Name}}})
	}
	for i := range clusters {
		require.NoError(b, sandbox.Register(b.Context(), server, fmt.Sprint("c", i), fleettest.Labels(), nil, status))
	}
	b.Cleanup(func() {
		for _, kind := range []client.Object{&hivev1.SelectorSyncSet{}, &hivev1.ClusterDeployment{}, &hiveinternal.ClusterSync{}} {
			require.NoError(b, server.Client.DeleteAllOf(context.Background(), kind, client.InNamespace(home)))
		}
	})
	read := func(follows bool) float64 {
		var bytes atomic.Int64
		hubs := hubThrough(b, func(next http.RoundTripper, r *http.Request) (*http.Response, error) {
			response, err := next.RoundTrip(r)
			if err == nil {
				response.Body = countingBody{response.Body, &bytes}
			}
			return response, err
		})
		if follows {
			defer hubs.Follow(b.Context())()
		}
		for i := range clusters {
			if i < polls {
				require.NoError(b, hubs.Read(b.Context()).Err())
			}
			require.NoError(b, server.Client.Patch(b.Context(), &hiveinternal.ClusterSync{ObjectMeta: metav1.ObjectMeta{Namespace: home, Name: fmt.Sprint("c", i)}},
				sandbox.Merge(fmt.Sprintf(`{"metadata": {"labels": {"follows": "%t"}}}`, follows))))
		}
		return float64(bytes.Load()) / 1e6
	}
	for b.Loop() {
		listed, followed := read(false), read(true)
		b.ReportMetric(listed, "MB-listing")
		b.ReportMetric(followed, "MB-following")
	}
}

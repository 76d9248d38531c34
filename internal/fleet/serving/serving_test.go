package serving_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"path"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/serving"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

func TestOnlyAFinishedUpdateToTheWantedVersionIsServing(t *testing.T) {
	daemonSetOf := func(sets predict.Sets) (d appsv1.DaemonSet) {
		_, server := sets.Server()
		require.NoError(t, json.Unmarshal(server.JSON, &d))
		return d
	}
	file := fleettest.Small()
	release := func(tag string) predict.Sets {
		return predict.Parse(fleettest.Release(t, file, tag)).For(fleettest.Labels())
	}
	wanted, otherImage := release("new"), release("old")
	file.Guardrails = append(file.Guardrails, fleettest.Own("more"))
	otherConfiguration := release("new")

	for want, edit := range map[string]func(*appsv1.DaemonSet){
		"":                  func(*appsv1.DaemonSet) {},
		"has another image": func(d *appsv1.DaemonSet) { d.Spec = daemonSetOf(otherImage).Spec },
		"or configuration":  func(d *appsv1.DaemonSet) { d.Spec = daemonSetOf(otherConfiguration).Spec },
		"has not yet been seen by its controller": func(d *appsv1.DaemonSet) { d.Generation++ },
		"matches no node":                         func(d *appsv1.DaemonSet) { d.Status = appsv1.DaemonSetStatus{} },
		"has replaced its pod on 2 of 3 nodes":    func(d *appsv1.DaemonSet) { d.Status.UpdatedNumberScheduled-- },
		"has a ready pod on 2 of 3 nodes":         func(d *appsv1.DaemonSet) { d.Status.NumberAvailable-- },
	} {
		live := daemonSetOf(wanted)
		live.Status = appsv1.DaemonSetStatus{DesiredNumberScheduled: 3, UpdatedNumberScheduled: 3, NumberAvailable: 3}
		edit(&live)
		cluster := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
			out.Header().Set("Content-Type", "application/json")
			if path.Base(r.URL.Path) == "nodes" {
				assert.NoError(t, json.NewEncoder(out).Encode(corev1.NodeList{Items: []corev1.Node{{}}}))
			} else {
				assert.NoError(t, json.NewEncoder(out).Encode(live))
			}
		}))
		access := &rest.Config{Host: cluster.URL}
		if err := serving.Check(t.Context(), access, wanted); want == "" {
			assert.NoError(t, err)
		} else {
			assert.ErrorIs(t, err, serving.ErrNotServing)
			assert.ErrorContains(t, err, want)
		}
		cluster.Close()
	}
}

func TestAClusterThatCannotBeReadIsNotCalledBroken(t *testing.T) {
	sets := predict.Parse(fleettest.Release(t, fleettest.Small(), "new")).For(fleettest.Labels())
	for code, broken := range map[int]bool{http.StatusNotFound: true, http.StatusForbidden: false} {
		cluster := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) { out.WriteHeader(code) }))
		err := serving.Check(t.Context(), &rest.Config{Host: cluster.URL}, sets)
		require.Error(t, err)
		assert.Equal(t, broken, errors.Is(err, serving.ErrNotServing), err)
		cluster.Close()
	}
}

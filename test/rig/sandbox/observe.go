package sandbox

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/test/rig/controlplane"
)

// Merge is a JSON merge patch.
func Merge(patch string) client.Patch { return client.RawPatch(types.MergePatchType, []byte(patch)) }

// Metric sums the server's series that begin with a regular expression.
func Metric(t *testing.T, server *controlplane.Server, series string) (total float64) {
	t.Helper()
	response, err := server.Client.Get(server.MetricsURL + "/metrics")
	require.NoError(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	matches := regexp.MustCompile(`(?m)^`+series+`.* (\S+)$`).FindAllStringSubmatch(string(text), -1)
	require.NotEmpty(t, matches, series)
	for _, match := range matches {
		value, err := strconv.ParseFloat(match[len(match)-1], 64)
		require.NoError(t, err)
		total += value
	}
	return total
}

// AwaitMetric waits for Metric to have a value.
func AwaitMetric(t *testing.T, server *controlplane.Server, series string, want float64) {
	t.Helper()
	Eventually(t, func() error {
		if got := Metric(t, server, series); got != want {
			return fmt.Errorf("%s is %v, not %v", series, got, want)
		}
		return nil
	})
}

// AwaitGone waits until an object no longer exists.
func AwaitGone(t *testing.T, cluster *controlplane.Cluster, object client.Object) {
	t.Helper()
	Eventually(t, func() error {
		if err := cluster.Client.Get(t.Context(), client.ObjectKeyFromObject(object), object); !apierrors.IsNotFound(err) {
			return errors.Join(fmt.Errorf("still there: %v", object), err)
		}
		return nil
	})
}

// AwaitPods waits until a namespace has so many pods.
func AwaitPods(t *testing.T, cluster *controlplane.Cluster, namespace string, count int) []corev1.Pod {
	t.Helper()
	var pods corev1.PodList
	Eventually(t, func() error {
		if err := cluster.Client.List(t.Context(), &pods, client.InNamespace(namespace)); err != nil || len(pods.Items) == count {
			return err
		}
		return fmt.Errorf("%s has %d pods, not %d", namespace, len(pods.Items), count)
	})
	return pods.Items
}

// FinishJob stands in for the kubelet for the only pod in a Job's namespace. The Job completes only once
// its controller has been allowed to take its finalizer off that pod, which is returned.
func FinishJob(t *testing.T, cluster *controlplane.Cluster, object client.Object) *corev1.Pod {
	t.Helper()
	pod := &AwaitPods(t, cluster, object.GetNamespace(), 1)[0]
	require.Contains(t, pod.Finalizers, batchv1.JobTrackingFinalizer)
	require.NoError(t, cluster.Client.Status().Patch(t.Context(), pod, Merge(`{"status":{"phase":"Succeeded"}}`)))
	Eventually(t, func() error {
		var job batchv1.Job
		if err := cluster.Client.Get(t.Context(), client.ObjectKeyFromObject(object), &job); err != nil || job.Status.CompletionTime != nil {
			return err
		}
		return fmt.Errorf("the Job is not complete: %+v", job.Status)
	})
	return pod
}

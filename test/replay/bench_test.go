package replay_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	auditv1 "k8s.io/apiserver/pkg/apis/audit/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/inspect/replay"
	"github.com/guardbee/guardbee/test/rig/controlplane"
)

// recordLog gives what an API server logs while it and its controllers start, and a customer works.
// As on OpenShift, the stage RequestReceived is left out.
func recordLog(b *testing.B, level string) []byte {
	policy := fmt.Sprintf("---\n{apiVersion: audit.k8s.io/v1, kind: Policy, omitStages: [RequestReceived], rules: [{level: %s}]}", level)
	cluster, err := controlplane.Start(controlplane.Options{AuditPolicy: policy, ControllerManager: true})
	require.NoError(b, err)
	defer func() { require.NoError(b, cluster.Stop()) }()
	customer, err := cluster.ClientAs("customer", controlplane.AdminGroup)
	require.NoError(b, err)
	for i := range 50 {
		name := fmt.Sprint("shop-", i)
		meta, app := metav1.ObjectMeta{Namespace: name, Name: "app"}, map[string]string{"app": name}
		for _, object := range []client.Object{
			&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}},
			&corev1.ConfigMap{ObjectMeta: meta, Data: app},
			&appsv1.Deployment{ObjectMeta: meta, Spec: appsv1.DeploymentSpec{Selector: &metav1.LabelSelector{MatchLabels: app}, Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: app}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: "app"}}}}}},
		} {
			require.NoError(b, customer.Create(b.Context(), object))
			require.NoError(b, customer.Get(b.Context(), client.ObjectKeyFromObject(object), object))
		}
	}
	log, err := os.ReadFile(cluster.AuditLog)
	require.NoError(b, err)
	return log[:bytes.LastIndexByte(log, '\n')+1]
}

func onlyWrites(b *testing.B, log []byte) (writes []byte) {
	for line := range bytes.Lines(log) {
		var event auditv1.Event
		require.NoError(b, json.Unmarshal(line, &event))
		if slices.Contains([]string{"create", "update", "patch", "delete"}, event.Verb) {
			writes = append(writes, line...)
		}
	}
	return writes
}

// BenchmarkReplay sets replay beside encoding/json decoding the same events.
func BenchmarkReplay(b *testing.B) {
	fleet, err := config.Load("")
	require.NoError(b, err)
	for _, level := range []string{"Metadata", "RequestResponse"} {
		all := recordLog(b, level)
		for i, log := range [][]byte{all, onlyWrites(b, all)} {
			name, log := level+[]string{"/all", "/writes"}[i], bytes.Repeat(log, 5)
			b.Run(name+"/replay", func(b *testing.B) {
				b.SetBytes(int64(len(log)))
				run := replay.New(fleet.Active())
				for b.Loop() {
					require.NoError(b, run.Read(b.Context(), name, bytes.NewReader(log)))
				}
			})
			b.Run(name+"/encoding-json", func(b *testing.B) {
				b.SetBytes(int64(len(log)))
				for b.Loop() {
					for line := range bytes.Lines(log) {
						if err := json.Unmarshal(line, &auditv1.Event{}); err != nil {
							b.Fatal(err)
						}
					}
				}
			})
		}
	}
}

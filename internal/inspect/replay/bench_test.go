package replay_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	auditv1 "k8s.io/apiserver/pkg/apis/audit/v1"

	"github.com/guardbee/guardbee/internal/inspect/replay"
)

// BenchmarkDenials is replay's worst case: short lines, each a refused write from another caller.
func BenchmarkDenials(b *testing.B) {
	var log []byte
	for i := range 4 * replay.MaxGroups {
		log = append(log, event(fmt.Sprint("user-", i), "delete", []string{clusterAdmin, `"resource":"namespaces","name":"openshift-etcd","apiVersion":"v1"`}[i%2])...)
	}
	b.Run("replay", func(b *testing.B) {
		b.SetBytes(int64(len(log)))
		builtIn := guardrails(b, "")
		for b.Loop() {
			require.NoError(b, replay.New(builtIn).Read(b.Context(), "audit.log", bytes.NewReader(log)))
		}
	})
	b.Run("encoding-json", func(b *testing.B) {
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

package cli_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/test/rig/load"
)

// withOwnRules times a command line, loading included, with no rules of a fleet's own and with many.
func withOwnRules(b *testing.B, rules int, command string, stdin []byte) {
	for _, count := range []int{0, rules} {
		path := filepath.Join(b.TempDir(), "guardbee.yaml")
		require.NoError(b, os.WriteFile(path, []byte(load.PodRules(count)), 0o600))
		b.Run(fmt.Sprint(count, "-rules"), func(b *testing.B) {
			for b.Loop() {
				require.Equal(b, cli.ExitFine, cli.Run(b.Context(), []string{command, "--config", path, "-"}, bytes.NewReader(stdin), io.Discard, os.Stderr))
			}
		})
	}
}

func BenchmarkCheckOf1000Pods(b *testing.B) {
	pod, err := yaml.Marshal(load.Pod(2))
	require.NoError(b, err)
	withOwnRules(b, 200, "check", bytes.Repeat(append(pod, "---\n"...), 1000))
}

// BenchmarkReplayOf20000PodCreates is the worst case: every rule matches every line.
func BenchmarkReplayOf20000PodCreates(b *testing.B) {
	pod, err := load.Pod(2).MarshalJSON()
	require.NoError(b, err)
	for level, objects := range map[string]string{"Metadata": "", "Request": `"requestObject":` + string(bytes.TrimSpace(pod)) + ","} {
		var log []byte
		for i := range 20_000 {
			log = fmt.Appendf(log, `{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":%q,"stage":"ResponseComplete","requestURI":"/api/v1/namespaces/shop/pods","verb":"create",`+
				`"user":{"username":"user-%d","groups":["system:authenticated"]},"objectRef":{"resource":"pods","namespace":"shop","name":"app-%d","apiVersion":"v1"},`+
				`%s"responseStatus":{"code":201}}`+"\n", level, i%20, i, objects)
		}
		b.Run(level, func(b *testing.B) { withOwnRules(b, 50, "replay", log) })
	}
}

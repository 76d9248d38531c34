package evidence_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/evidence"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/fleettest"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

var fleetSize = flag.Int("clusters", 1000, "the larger of the benchmark's two fleets; the other has a tenth as many clusters")

// BenchmarkSurvey runs each command on a hub whose ClusterDeployments lead to two API servers. Each has a client
// certificate of its own, as real clusters do. Run it with -benchtime 1x.
func BenchmarkSurvey(b *testing.B) {
	few := fleettest.Small()
	delete(few.Overrides, "namespace-validation")
	delete(few.Overrides, "pod-validation")
	b.Run("few-guardrails", func(b *testing.B) { survey(b, fleettest.Release(b, few, "1")) })
	b.Run("all-guardrails", func(b *testing.B) {
		survey(b, fleettest.Release(b, config.File{APIVersion: config.APIVersion, Kind: config.Kind}, "1"))
	})
}

func survey(b *testing.B, sets []syncset.Set) {
	set := fleettest.Labels()
	w := newWorld(b, sets, set)
	w.serve()
	second, err := controlplane.Start(controlplane.Options{OpenShift: true})
	require.NoError(b, err)
	defer func() { require.NoError(b, second.Stop()) }()
	managed, err := sandbox.Manage(b.Context(), second, sets, set)
	require.NoError(b, err)
	defer managed.Server.Close()
	w.await(cli.ExitFine, "verify")

	synced, registered := w.pass().Status, 1
	for _, clusters := range []int{*fleetSize / 10, *fleetSize} {
		b.Run(fmt.Sprint(clusters), func(b *testing.B) {
			var group errgroup.Group
			for group.SetLimit(8); registered < clusters; registered++ {
				name := fmt.Sprint("cluster-", registered)
				kubeconfig, err := []*controlplane.Cluster{server, second}[registered%2].Kubeconfig(controlplane.AdminUser, controlplane.AdminGroup)
				require.NoError(b, err)
				group.Go(func() error { return sandbox.Register(b.Context(), server, name, set, kubeconfig, *synced.DeepCopy()) })
			}
			require.NoError(b, group.Wait())
			for _, command := range []string{"verify", "audit", "report"} {
				b.Run(command, func(b *testing.B) {
					for b.Loop() {
						measure(b, clusters, "fleet", command, "--kubeconfig", w.adminFile, "-o", "json")
					}
				})
			}
		})
	}
}

// measure polls for the peak of memory, because the figure that wait gives includes the parent's.
func measure(b *testing.B, clusters int, args ...string) {
	binary, err := controlplane.Binary()
	require.NoError(b, err)
	var out, log strings.Builder
	command := exec.Command(binary, args...)
	command.Stdout, command.Stderr = &out, &log
	require.NoError(b, command.Start())
	process, err := procfs.NewProc(command.Process.Pid)
	require.NoError(b, err)
	peak, files := uint64(0), 0
	for status, err := process.NewStatus(); err == nil && status.VmHWM > 0; status, err = process.NewStatus() {
		open, _ := process.FileDescriptorsLen() // It fails only once the process has ended.
		peak, files = status.VmHWM, max(files, open)
		time.Sleep(50 * time.Millisecond)
	}
	require.NoError(b, command.Wait(), "%s%.2000s", &log, &out)
	var report evidence.Report
	require.NoError(b, json.Unmarshal([]byte(out.String()), &report))
	require.Len(b, report.Clusters, clusters)
	b.ReportMetric((command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds(), "cpu-s")
	b.ReportMetric(float64(peak>>20), "peak-MiB")
	b.ReportMetric(float64(files), "open-files")
}

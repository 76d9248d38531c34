package cli_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

// BenchmarkFleetPlanAndDiff runs each command, and reports its processor time as a multiple of that of
// decoding the same inventory into Hive's types.
func BenchmarkFleetPlanAndDiff(b *testing.B) {
	dir := b.TempDir()
	old, next, inventory := filepath.Join(dir, "old"), filepath.Join(dir, "next"), filepath.Join(dir, "inventory")
	command := func(b *testing.B, args ...string) {
		require.Zero(b, cli.Run(b.Context(), args, nil, io.Discard, os.Stderr))
	}
	command(b, "render", "syncset", "--out", old)
	command(b, "render", "syncset", "--out", next, "--exclude", fleettest.Ungated)
	formats := []struct {
		name      string
		marshal   func(any) ([]byte, error)
		unmarshal func([]byte, any) error
	}{
		{"json", func(list any) ([]byte, error) { return json.MarshalIndent(list, "", "    ") }, json.Unmarshal},
		{"yaml", yaml.Marshal, func(text []byte, list any) error { return yaml.Unmarshal(text, list) }},
	}
	for _, clusters := range []int{10_000, 100_000} {
		for _, format := range formats {
			b.Run(fmt.Sprint(format.name, "/", clusters), func(b *testing.B) {
				text, err := format.marshal(fleettest.Inventory(clusters))
				require.NoError(b, err)
				require.NoError(b, os.WriteFile(inventory, text, 0o600))
				var decode, plan, diff float64
				for b.Loop() {
					decode += processorSeconds(b, func() { require.NoError(b, format.unmarshal(text, &hivev1.ClusterDeploymentList{})) })
					plan += processorSeconds(b, func() { command(b, "fleet", "plan", "--inventory", inventory) })
					diff += processorSeconds(b, func() { command(b, "fleet", "diff", old, next, "--inventory", inventory) })
				}
				b.ReportMetric(decode/float64(b.N), "decode-s")
				b.ReportMetric(plan/decode, "plan/decode")
				b.ReportMetric(diff/decode, "diff/decode")
			})
		}
	}
}

// BenchmarkFleetPlanOfDistinctClusters has 2,000 clusters, nearly all different, in 10 rings, and 30 guardrails
// that each have a placement selector.
func BenchmarkFleetPlanOfDistinctClusters(b *testing.B) {
	file, clusters := config.File{APIVersion: config.APIVersion, Kind: config.Kind}, fleettest.Inventory(2000)
	for i := range 9 {
		file.Rings = append(file.Rings, config.Ring{Name: fmt.Sprint("r", i), Selector: guardrail.Where(guardrail.In(fleettest.Ring, fmt.Sprint(i)))})
	}
	file.Rings = append(file.Rings, config.Ring{Name: "rest"})
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 30 {
		own, flag := fleettest.Own(fmt.Sprint("own-", i)), fmt.Sprint("example.com/flag-", i)
		own.Placement.Selector = guardrail.Where(guardrail.In(flag, "1"))
		file.Guardrails = append(file.Guardrails, own)
		for j, cluster := range clusters.Items {
			cluster.Labels[flag], cluster.Labels[fleettest.Ring] = fmt.Sprint(random.IntN(2)), fmt.Sprint(j%10)
		}
	}
	args := []string{"fleet", "plan", "--config", writeMarshalled(b, config.Marshal[config.File], file), "--inventory", writeMarshalled(b, json.Marshal, any(clusters))}
	for b.Loop() {
		require.Zero(b, cli.Run(b.Context(), args, nil, io.Discard, os.Stderr))
	}
}

func processorSeconds(b *testing.B, work func()) float64 {
	used := func() time.Duration {
		var usage syscall.Rusage
		require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	runtime.GC()
	start := used()
	work()
	return (used() - start).Seconds()
}

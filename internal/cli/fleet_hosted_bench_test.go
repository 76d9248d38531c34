package cli_test

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/render/hypershift"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

// BenchmarkFleetStatusOfHostedClusters asks 80 management clusters. One server in this process plays them and the hub,
// with a delay for each call, HostedClusters of 12 kB and Packages of 5 kB. The processor time includes the server's.
func BenchmarkFleetStatusOfHostedClusters(b *testing.B) {
	for _, each := range []int{7, 63} {
		b.Run(fmt.Sprint(80*each), func(b *testing.B) {
			kubeconfig := serveHostedFleet(b, 80, each, 100*time.Millisecond)
			var seconds float64
			var peak uint64
			for b.Loop() {
				var out strings.Builder
				stop := watchHeap(&peak)
				seconds += processorSeconds(b, func() {
					require.Zero(b, cli.Run(b.Context(), []string{"fleet", "status", "--kubeconfig", kubeconfig, "-o", "json"}, nil, &out, os.Stderr), out.String())
				})
				stop()
				var report status.Report
				require.NoError(b, json.Unmarshal([]byte(out.String()), &report))
				require.Equal(b, status.Counts{Current: 80 * each}, report.Hosted)
			}
			b.ReportMetric(seconds/float64(b.N), "cpu-s")
			b.ReportMetric(float64(peak>>20), "peak-heap-MiB")
		})
	}
}

func watchHeap(peak *uint64) (stop func()) {
	done := make(chan struct{})
	go func() {
		for ticks := time.Tick(20 * time.Millisecond); ; {
			var stats runtime.MemStats
			runtime.ReadMemStats(&stats)
			*peak = max(*peak, stats.HeapAlloc)
			select {
			case <-ticks:
			case done <- struct{}{}:
				return
			}
		}
	}()
	return func() { <-done }
}

func serveHostedFleet(b *testing.B, managers, each int, delay time.Duration) (kubeconfig string) {
	type record = map[string]any
	file := config.File{APIVersion: config.APIVersion, Kind: config.Kind, Hosted: &config.Hosted{Package: "example.com/package@sha256:1"}}
	sets, answers := fleettest.Release(b, file, "1"), map[string][]byte{}
	contents, err := hypershift.NewContents(fleettest.Load(b, file))
	require.NoError(b, err)
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(delay)
		w.Header().Set("Content-Type", "application/json")
		if answer, found := answers[path.Base(r.URL.Path)]; found {
			_, _ = w.Write(answer)
		} else {
			http.NotFound(w, r)
		}
	}))
	b.Cleanup(server.Close)
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	access, err := clientcmd.Write(clientcmdapi.Config{CurrentContext: "c", Contexts: map[string]*clientcmdapi.Context{"c": {Cluster: "c"}},
		Clusters: map[string]*clientcmdapi.Cluster{"c": {Server: server.URL, CertificateAuthorityData: authority}}})
	require.NoError(b, err)
	answer := func(name string, value any) {
		answers[name], err = json.Marshal(value)
		require.NoError(b, err)
	}
	labels := fleettest.Labels("ext-hypershift.openshift.io/cluster-type", "management-cluster")
	selecting := predict.Parse(sets).For(labels)
	var applied, deployments, syncs, guests, packages []any
	for _, set := range selecting {
		applied = append(applied, record{"name": set.Name, "result": "Success"})
	}
	for i := range managers {
		name := fmt.Sprint("management-", i)
		deployments = append(deployments, fleettest.Deployment("default", name, labels))
		syncs = append(syncs, record{"metadata": record{"namespace": "default", "name": name}, "status": record{"selectorSyncSets": applied}})
		answer(name+"-admin", record{"data": record{"kubeconfig": access}})
	}
	condition := func(kind, status string) record { return record{"type": kind, "status": status} }
	unread := func(fields int) record {
		filler := record{}
		for i := range fields {
			filler[fmt.Sprint("field-", i)] = record{"name": "twenty-five bytes of text"}
		}
		return filler
	}
	for i := range each {
		name := fmt.Sprint("guest-", i)
		guests = append(guests, record{"spec": unread(250),
			"metadata": record{"namespace": "clusters", "name": name, "labels": record{"api.openshift.com/id": name, "api.openshift.com/name": name, "api.openshift.com/legal-entity-id": name}},
			"status":   record{"kubeconfig": record{"name": name}, "conditions": []any{condition("Available", "True")}}})
		packages = append(packages, record{"metadata": record{"namespace": "clusters-" + name, "annotations": unread(50)},
			"spec":   record{"image": file.Hosted.Package, "config": record{"image": "example.com/guardbee@sha256:1", "contents": contents.Digest, "guestVersion": "4.19.3", "serviceca": string(authority) + string(authority)}},
			"status": record{"conditions": []any{condition("Unpacked", "True"), condition("Available", "True"), condition("Progressing", "False")}}})
	}
	for name, items := range (record{"selectorsyncsets": sets, "clusterdeployments": deployments, "clustersyncs": syncs, "hostedclusters": guests, "packages": packages}) {
		answer(name, record{"items": items})
	}
	// A management cluster is a classic member too, with a server of its own.
	_, daemonSet := selecting.Server()
	var live record
	require.NoError(b, json.Unmarshal(daemonSet.JSON, &live))
	live["status"] = record{"desiredNumberScheduled": 3, "updatedNumberScheduled": 3, "numberAvailable": 3}
	answer(daemonSet.Name, live)
	return writeMarshalled(b, func(text []byte) ([]byte, error) { return text, nil }, access)
}

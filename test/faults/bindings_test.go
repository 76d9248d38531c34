package faults_test

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/load"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// manyBindings serves more RoleBindings than a real API server could be given in a test's time.
// test/failures follows bindings on a real one.
type manyBindings struct {
	// silent makes watches hang, as they do when a connection breaks with no reset.
	silent atomic.Bool
	// revoked removes the last binding, and expires every earlier resourceVersion.
	revoked atomic.Bool
}

const bindingCount = 45_000

func (m *manyBindings) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	query, count, version := r.URL.Query(), bindingCount, "1"
	if m.revoked.Load() {
		count, version = count-1, "2"
	}
	number := func(name string) int { n, _ := strconv.Atoi(query.Get(name)); return n }
	w.Header().Set("Content-Type", "application/json")
	if query.Has("watch") {
		if query.Get("resourceVersion") != version {
			fmt.Fprint(w, `{"type":"ERROR","object":{"kind":"Status","code":410,"message":"too old resource version"}}`)
			return
		}
		w.(http.Flusher).Flush()
		select {
		case <-r.Context().Done():
		case <-time.After(time.Duration(number("timeoutSeconds")) * time.Second):
		}
		if m.silent.Load() {
			<-r.Context().Done()
		}
		return
	}
	var items []string
	next := number("continue")
	for ; next < count && len(items) < number("limit") && strings.HasSuffix(r.URL.Path, "/rolebindings"); next++ {
		items = append(items, fmt.Sprintf(`{"metadata":{"name":"administrators-%d","namespace":"customer-project-%d","annotations":{"padding":"%0600d"}},
			"roleRef":{"kind":"ClusterRole","name":"admin"},
			"subjects":[{"kind":"User","name":"user-%[1]d"},{"kind":"ServiceAccount","name":"builder-%[1]d"}]}`, next, next/5, 0))
	}
	token := ""
	if len(items) > 0 && next < count {
		token = fmt.Sprint(next)
	}
	fmt.Fprintf(w, `{"metadata":{"resourceVersion":%q,"continue":%q},"items":[%s]}`, version, token, strings.Join(items, ","))
}

func TestManyBindingsFitInMemoryAndASilentWatchExemptsNobody(t *testing.T) {
	bindings := &manyBindings{}
	cluster := httptest.NewServer(bindings)
	t.Cleanup(cluster.Close)
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	require.NoError(t, os.WriteFile(kubeconfig, fmt.Appendf(nil, `{kind: Config, apiVersion: v1, current-context: a,
  clusters: [{name: a, cluster: {server: %q}}], contexts: [{name: a, context: {cluster: a}}]}`, cluster.URL), 0o600))
	path := sandbox.Configuration(t, `guardrails: [{name: admins-only, exempt: [{clusterRoles: [admin]}, {classes: [platform]}], checks: [{rules: [{apiGroups: [""], resources: [configmaps]}], message: Ask an admin.}]}]`)
	fleet, err := config.Load(path)
	require.NoError(t, err)
	g, err := fleet.Guardrail("admins-only")
	require.NoError(t, err)
	s := start(t, controlplane.ServerOptions{Config: path, Kubeconfig: kubeconfig})

	await := func(binding int, message string) {
		t.Helper()
		sent := load.NewReview("", g.Guardrail, offline.Change{Caller: offline.Caller(fmt.Sprint("user-", binding)),
			Object: load.ConfigMap(fmt.Sprint("customer-project-", binding/5), "a", 10)}, false)
		sandbox.Eventually(t, func() error {
			answer := verdict(t, s, sent.Path, bytes.NewReader(sent.Body))
			if answer.Allowed && message == "" || !answer.Allowed && message != "" && strings.HasSuffix(answer.Result.Message, message) {
				return nil
			}
			return errors.New(answer.String())
		})
	}
	await(bindingCount-1, "")
	t.Logf("resident: %.0f MiB", sandbox.Metric(t, s, "process_resident_memory_bytes")/(1<<20))

	bindings.silent.Store(true)
	bindings.revoked.Store(true)
	broken := time.Now()
	sandbox.AwaitMetric(t, s, "guardbee_role_bindings_unreadable", 1)
	t.Logf("noticed after %s", time.Since(broken))

	bindings.silent.Store(false)
	await(0, "")
	await(bindingCount-1, "admins-only refuses to create configmaps/a: Ask an admin.")
	assertPeakMemory(t, s, 160)
}

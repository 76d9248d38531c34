package faults_test

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/load"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// manyNamespaces serves more namespaces than a real API server could be given in a test's time. It never answers about nodes.
type manyNamespaces struct{ requests, gets, watches atomic.Int32 }

const namespaceCount = 10_000

// project is a namespace with what OpenShift adds to each.
func project(name string) string {
	return fmt.Sprintf(`{"metadata":{"name":%q,"uid":"00000000-0000-4000-8000-000000000000","resourceVersion":"1","creationTimestamp":"2026-01-01T00:00:00Z",
		"labels":{"kubernetes.io/metadata.name":%[1]q,"team":"blue","pod-security.kubernetes.io/audit":"restricted","pod-security.kubernetes.io/audit-version":"latest",
			"pod-security.kubernetes.io/warn":"restricted","pod-security.kubernetes.io/warn-version":"latest"},
		"annotations":{"openshift.io/description":"","openshift.io/display-name":"","openshift.io/requester":"someone@example.com","openshift.io/sa.scc.mcs":"s0:c27,c14",
			"openshift.io/sa.scc.supplemental-groups":"1000730000/10000","openshift.io/sa.scc.uid-range":"1000730000/10000"},
		"managedFields":[{"manager":"%01000d"}]},"spec":{"finalizers":["kubernetes"]},"status":{"phase":"Active"}}`, name, 0)
}

func (m *manyNamespaces) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.requests.Add(1)
	w.Header().Set("Content-Type", "application/json")
	switch {
	case strings.Contains(r.URL.Path, "/nodes"):
		<-r.Context().Done()
	case r.URL.Query().Has("watch"):
		m.watches.Add(1)
	case path.Base(r.URL.Path) != "namespaces":
		m.gets.Add(1)
		fmt.Fprint(w, project(path.Base(r.URL.Path)))
	default:
		fmt.Fprint(w, `{"metadata":{"resourceVersion":"1"},"items":[`+project("shop"))
		for i := range namespaceCount - 1 {
			fmt.Fprint(w, ",", project(fmt.Sprint("customer-project-", i)))
		}
		fmt.Fprint(w, "]}")
	}
}

func (m *manyNamespaces) serve(t *testing.T, configuration string) *controlplane.Server {
	cluster := httptest.NewServer(m)
	t.Cleanup(cluster.Close)
	return start(t, controlplane.ServerOptions{Config: sandbox.File(t, []byte(configuration)), Kubeconfig: sandbox.File(t, fmt.Appendf(nil,
		`{kind: Config, apiVersion: v1, current-context: a, clusters: [{name: a, cluster: {server: %q}}], contexts: [{name: a, context: {cluster: a}}]}`, cluster.URL))})
}

func podReview() *bytes.Reader {
	return bytes.NewReader(load.NewReview("", guardrail.Guardrail{}, offline.Change{Caller: load.Customer, Object: load.Pod(1)}, true).Body)
}

func TestManyNamespacesCostLittleAndOnlyToFleetsThatReadThem(t *testing.T) {
	const all = review.GroupPath + "rule-0/rule-1/rule-2/rule-3/rule-4/rule-5/rule-6/rule-7/rule-8/rule-9"
	ownMemory := func(s *controlplane.Server) float64 {
		process, err := procfs.NewProc(s.PID())
		require.NoError(t, err)
		status, err := process.NewStatus()
		require.NoError(t, err)
		return float64(status.RssAnon) / (1 << 20)
	}
	cluster := &manyNamespaces{}
	plain := cluster.serve(t, load.PodRules(10))
	require.True(t, verdict(t, plain, all, podReview()).Allowed)
	assert.Zero(t, cluster.requests.Load())

	s := cluster.serve(t, strings.ReplaceAll(load.NamespaceRules(10), "    match:", "    webhook: {timeoutSeconds: 20}\n    match:"))
	before := ownMemory(s)
	require.True(t, verdict(t, s, all, podReview()).Allowed)
	sandbox.Eventually(t, func() error {
		if cluster.watches.Load() == 0 {
			return errors.New("the namespaces are not being watched")
		}
		return nil
	})
	require.True(t, verdict(t, s, all, podReview()).Allowed)
	assert.EqualValues(t, 1, cluster.gets.Load(), "ten rules ask once, and only until there is a copy")
	after := ownMemory(s)
	t.Logf("own memory: %.1f MiB with ten plain rules, %.1f with ten namespace rules, %.1f with their %d namespaces", ownMemory(plain), before, after, namespaceCount)
	assert.Less(t, after-before, 10.0)
}

func TestReadsThatHangChangeNoOtherVerdict(t *testing.T) {
	configuration, group := sandbox.ConfigurationHeader+"guardrails:\n", review.GroupPath
	add := func(name, more, expression string) {
		group += name + "/"
		configuration += fmt.Sprintf(`- {name: %s, mode: warn, webhook: {timeoutSeconds: 8}, match: {rules: [{apiGroups: [""], resources: [pods]}]}, %s
  checks: [{expression: %q, message: stop.}]}`+"\n", name, more, expression)
	}
	for _, name := range []string{"first", "second"} {
		add(name, "reads: {node: {resource: nodes, nameExpression: \"'"+name+"'\"}},", "reads.node == null")
	}
	add("reads-the-namespace", "", "namespaceObject.metadata.labels.team == 'red'")
	add("passes", "", "object.spec.containers.all(c, c.env.all(e, e.name != ''))")
	warnings := verdict(t, (&manyNamespaces{}).serve(t, configuration), group, podReview()).Warnings
	require.Len(t, warnings, 3)
	assert.Contains(t, warnings[0], "first could not evaluate this request: checks[0]: cannot read nodes/first")
	assert.Contains(t, warnings[1], "second could not evaluate")
	assert.Contains(t, warnings[2], "reads-the-namespace would refuse")
}

package replay_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/inspect/replay"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/test/rig/controlplane"
)

// Each level has a user of its own, so one cluster writes all three.
const auditPolicy = `
apiVersion: audit.k8s.io/v1
kind: Policy
rules:
- {level: Metadata, users: [Metadata]}
- {level: Request, users: [Request]}
- {level: RequestResponse, users: [RequestResponse]}
`

const (
	shop      = "/api/v1/namespaces/shop/"
	apply     = "?fieldManager=test"
	admitted  = ""
	denied    = "denied"
	undecided = "undecided"
)

// steps are real requests, each by a user of its name, with the outcome at each level of logging.
var steps = []struct {
	user, method, path, body string
	code                     int
	request                  string
	want                     [3]string
}{
	{"relabel", "PATCH", "/api/v1/namespaces/kube-public", `{"metadata": {"labels": {"a": "b"}}}`, 200,
		"namespace-validation UPDATE namespaces [kube-public]", [3]string{denied, denied, denied}},
	{"dry-run", "POST", "/api/v1/namespaces?dryRun=All", `{"metadata": {"name": "com"}}`, 201,
		"namespace-validation CREATE namespaces [com] dry run", [3]string{denied, denied, denied}},
	{"system:serviceaccount:openshift-dns:operator", "PATCH", "/api/v1/namespaces/kube-public", `{}`, 200, "", [3]string{}},
	{"stranger", "PATCH", "/api/v1/namespaces/kube-public", `{}`, 403, "", [3]string{}},
	{"reader", "GET", "/api/v1/namespaces/kube-public", "", 200, "", [3]string{}},
	{"absent", "DELETE", shop + "secrets/sre-absent", "", 404, "", [3]string{}},
	{"bad", "POST", shop + "configmaps", `{"metadata": {"name": "bad"}, "data": {"password": "x"}}`, 201,
		"no-passwords CREATE configmaps [shop/bad]", [3]string{undecided, denied, denied}},
	{"taken", "POST", shop + "configmaps", `{"metadata": {"name": "bad"}, "data": {"password": "x"}}`, 409,
		"no-passwords CREATE configmaps [shop/bad]", [3]string{undecided, denied, denied}},
	{"good", "POST", shop + "configmaps", `{"metadata": {"name": "good"}}`, 201,
		"no-passwords CREATE configmaps [shop/good]", [3]string{undecided, admitted, admitted}},
	{"patch-is-no-object", "PATCH", shop + "configmaps/good", `{"data": {"password": null}}`, 200,
		"no-passwords UPDATE configmaps [shop/good]", [3]string{undecided, undecided, admitted}},
	{"may-be-ratcheted", "PUT", shop + "configmaps/bad", `{"metadata": {"name": "bad"}, "data": {"password": "y"}}`, 200,
		"no-passwords UPDATE configmaps [shop/bad]", [3]string{undecided, undecided, undecided}},
	{"stale", "PUT", shop + "configmaps/bad", `{"metadata": {"name": "bad", "resourceVersion": "1"}}`, 409, "", [3]string{}},
	{"apply-creates", "PATCH", shop + "secrets/sre-applied" + apply, `{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "sre-applied"}}`, 201,
		"reserved-names CREATE secrets [shop/sre-applied]", [3]string{denied, denied, denied}},
	{"generated", "POST", shop + "secrets", `{"metadata": {"generateName": "sre-"}}`, 201,
		"reserved-names CREATE secrets [shop/", [3]string{undecided, undecided, denied}},
	{"generated-content", "POST", shop + "configmaps", `{"metadata": {"generateName": "x-"}, "data": {"password": "x"}}`, 201,
		"no-passwords CREATE configmaps [shop/", [3]string{undecided, denied, denied}},
	{"collection", "DELETE", shop + "secrets", "", 200,
		"reserved-names DELETE secrets [shop/*]", [3]string{undecided, undecided, undecided}},
	{"shell", "GET", shop + "pods/app/exec?command=sh&stdout=true", "", 404,
		"no-shells CONNECT pods/exec [shop/app]", [3]string{denied, denied, denied}},
	{"evaluation-error", "POST", shop + "podtemplates?dryRun=All", `{"metadata": {"name": "t"}, "template": {"spec": {"containers": [{"name": "a", "image": "a"}]}}}`, 201,
		"needs-labels CREATE podtemplates [shop/t] dry run", [3]string{undecided, denied, denied}},
	{"kind-and-options", "POST", shop + "persistentvolumeclaims?dryRun=All&fieldManager=helm", `{"metadata": {"name": "c"},
		"spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}}`, 201,
		"not-by-helm CREATE persistentvolumeclaims [shop/c] dry run", [3]string{denied, denied, denied}},
	{"role", "POST", shop + "limitranges?dryRun=All", `{"metadata": {"name": "l"}}`, 201,
		"admins-only CREATE limitranges [shop/l] dry run", [3]string{undecided, undecided, undecided}},
	{"selector", "POST", shop + "resourcequotas?dryRun=All", `{"metadata": {"name": "q"}}`, 201,
		"production-only CREATE resourcequotas [shop/q] dry run", [3]string{undecided, undecided, undecided}},
}

func TestLogsWrittenByARealAPIServer(t *testing.T) {
	cluster, err := controlplane.Start(controlplane.Options{AuditPolicy: auditPolicy})
	require.NoError(t, err)
	defer func() { require.NoError(t, cluster.Stop()) }()
	require.NoError(t, cluster.EnsureNamespaces(t.Context(), "shop"))
	fleet, err := config.Load("testdata/guardbee.yaml")
	require.NoError(t, err)

	read := 0
	for i, level := range []string{"Metadata", "Request", "RequestResponse"} {
		t.Run(level, func(t *testing.T) {
			require.NoError(t, cluster.Client.DeleteAllOf(t.Context(), &corev1.ConfigMap{}, client.InNamespace("shop")))
			sendSteps(t, cluster, level)
			var log []byte
			require.Eventually(t, func() bool {
				all, _ := os.ReadFile(cluster.AuditLog)
				log = all[read:]
				return bytes.Count(log, []byte(`"stage":"ResponseComplete"`)) == len(steps) && bytes.HasSuffix(log, []byte("\n"))
			}, time.Minute, 50*time.Millisecond)
			read += len(log)

			run := replay.New(fleet.Active())
			require.NoError(t, run.Read(t.Context(), level, bytes.NewReader(log)))
			report, err := run.Report()
			require.NoError(t, err)
			assert.Equal(t, []int{len(steps), len(steps) - 1, 3, 0}, []int{report.Requests, report.Writes, report.FailedAnyway, report.SkippedLines})
			got := map[string]string{}
			for _, g := range report.Groups {
				assert.Equal(t, 1, g.Count, "each request has several stages, and is counted once")
				got[g.User] += fmt.Sprintln(g.Outcome, g.Guardrail, g.Operation, g.Resource, g.Objects, map[bool]string{true: "dry run"}[g.DryRun])
			}
			for _, step := range steps {
				if step.want[i] != admitted {
					assert.Contains(t, got[step.user], step.want[i]+" "+step.request, step.user)
					delete(got, step.user)
				}
			}
			assert.Empty(t, got)
		})
	}
}

// The log is several times replay's buffer and its lines differ in length, so each part of the buffer is overwritten with other text.
func TestALongLogOfManyCallers(t *testing.T) {
	const deletes, callers = 1000, 97
	cluster, err := controlplane.Start(controlplane.Options{AuditPolicy: "---\n{apiVersion: audit.k8s.io/v1, kind: Policy, rules: [{level: Metadata}]}"})
	require.NoError(t, err)
	defer func() { require.NoError(t, cluster.Stop()) }()
	want := map[string]int{}
	for i := range deletes {
		user := strings.Repeat("u", 1+i%callers)
		caller, err := cluster.ClientAs(user, controlplane.AdminGroup)
		require.NoError(t, err)
		require.NoError(t, caller.Delete(t.Context(), &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: "cluster-admin"}}, client.DryRunAll))
		want[user]++
	}
	var log []byte
	require.Eventually(t, func() bool {
		log, _ = os.ReadFile(cluster.AuditLog)
		return len(finishedDelete.FindAll(log, -1)) == deletes
	}, time.Minute, 50*time.Millisecond)

	fleet, err := config.Load("")
	require.NoError(t, err)
	run := replay.New(fleet.Active())
	require.NoError(t, run.Read(t.Context(), "audit.log", bytes.NewReader(log)))
	report, err := run.Report()
	require.NoError(t, err)
	got := map[string]int{}
	for _, g := range report.Groups {
		if g.Guardrail == "clusterroles-validation" && g.Outcome == replay.Denied {
			got[g.User] += g.Count
		}
	}
	assert.Equal(t, want, got)
}

var finishedDelete = regexp.MustCompile(`"stage":"ResponseComplete","requestURI":"[^"]*/cluster-admin[^"]*","verb":"delete".*\n`)

// sendSteps logs in as the level's user, who impersonates each step's.
func sendSteps(t *testing.T, cluster *controlplane.Cluster, level string) {
	kubeconfig, err := cluster.Kubeconfig(level, controlplane.AdminGroup)
	require.NoError(t, err)
	restConfig, err := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	require.NoError(t, err)
	httpClient, err := rest.HTTPClientFor(restConfig)
	require.NoError(t, err)
	for _, step := range steps {
		request, err := http.NewRequestWithContext(t.Context(), step.method, restConfig.Host+step.path, strings.NewReader(step.body))
		require.NoError(t, err)
		request.Header.Set("Impersonate-User", step.user)
		if step.user != "stranger" {
			request.Header["Impersonate-Group"] = append(offline.Caller(step.user).Groups, controlplane.AdminGroup)
		}
		if strings.HasSuffix(step.path, apply) {
			request.Header.Set("Content-Type", "application/apply-patch+yaml")
		} else if step.method == http.MethodPatch {
			request.Header.Set("Content-Type", "application/merge-patch+json")
		}
		response, err := httpClient.Do(request)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		require.Equal(t, step.code, response.StatusCode, step.user)
	}
}

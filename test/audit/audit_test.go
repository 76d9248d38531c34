package audit_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	openreports "github.com/openreports/reports-api/apis/openreports.io/v1alpha1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/inspect/audit"
	"github.com/guardbee/guardbee/test/rig/controlplane"
)

const configFile = "testdata/guardbee.yaml"

var cluster *controlplane.Cluster

func TestMain(m *testing.M) {
	if err := run(m); err != nil {
		log.Fatal(err)
	}
}

func run(m *testing.M) (err error) {
	// With no cache, and frequent compaction, a continue token soon expires.
	flags := []string{"--watch-cache=false", "--etcd-compaction-interval=1s"}
	if cluster, err = controlplane.Start(controlplane.Options{OpenShift: true, APIServerFlags: flags}); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cluster.Stop()) }()
	objects, err := os.ReadFile("testdata/cluster.yaml")
	if err := errors.Join(err, cluster.ApplyYAML(context.Background(), objects)); err != nil {
		return err
	}
	m.Run()
	return nil
}

func command(t *testing.T, group string, args ...string) (status int, stdout string) {
	t.Helper()
	kubeconfig, err := cluster.KubeconfigFile("auditor", group)
	require.NoError(t, err)
	var out strings.Builder
	status = cli.Run(t.Context(), append([]string{"audit", "--config", configFile, "--kubeconfig", kubeconfig}, args...), nil, &out, t.Output())
	return status, out.String()
}

type report struct {
	Findings []audit.Finding `json:"findings"`
	Summary  audit.Summary   `json:"summary"`
}

func decode(t *testing.T, text string) (r report) {
	t.Helper()
	require.NoError(t, yaml.UnmarshalStrict([]byte(text), &r))
	return r
}

func TestWhatBreaksAGuardrailIsListed(t *testing.T) {
	status, text := command(t, controlplane.AdminGroup, "-o", "json")
	assert.Equal(t, cli.ExitFinding, status)
	assert.True(t, json.Valid([]byte(text)))
	got := decode(t, text)
	var found []string
	for _, f := range got.Findings {
		assert.NotEmpty(t, f.Object.UID)
		found = append(found, fmt.Sprintf("%s %s %s %s/%s %t", f.Guardrail, f.Mode, f.Object.Kind, f.Object.Namespace, f.Object.Name, f.Unevaluated))
	}
	require.Equal(t, []string{
		"no-passwords deny ConfigMap shop/bad false",
		"no-passwords deny ConfigMap shop/odd true",
		"pod-validation warn Pod shop/everywhere false",
		"techpreviewnoupgrade-validation deny FeatureGate /cluster false",
	}, found)
	assert.Equal(t, "no-passwords would refuse ConfigMap key password: Use a Secret. no-passwords would refuse its size: Shrink it.", got.Findings[0].Message)
	assert.Equal(t, []audit.Gap{{Guardrail: "widgets", Resource: "widgets.example.com", Reason: "the cluster does not serve it"}}, got.Summary.NotServed)
	assert.Empty(t, got.Summary.NotListed)
	for _, aboutCallers := range []string{"namespace-validation", "scc-validation", "podimagespec-mutation"} {
		assert.True(t, slices.ContainsFunc(got.Summary.NotAuditable, func(gap audit.Gap) bool { return gap.Guardrail == aboutCallers }), aboutCallers)
	}

	_, text = command(t, controlplane.AdminGroup, "-o", "yaml")
	assert.Equal(t, got, decode(t, text))

	_, text = command(t, controlplane.AdminGroup)
	assert.Regexp(t, `(?m)^pod-validation +warn +shop +Pod/everywhere +would refuse a toleration of every taint: `, text)
	assert.Contains(t, text, "Violations: 3. Could not be evaluated: 1.")
	t.Log(text)

	_, text = command(t, controlplane.AdminGroup, "-o", "openreports")
	var open openreports.ClusterReport
	require.NoError(t, yaml.UnmarshalStrict([]byte(text), &open))
	assert.Equal(t, openreports.ReportSummary{Pass: got.Summary.Passed, Fail: 2, Warn: 1, Error: 1, Skip: len(got.Summary.NotAuditable) + 1}, open.Summary)
	assert.Equal(t, "bad", open.Results[0].Subjects[0].Name)
}

func TestACleanClusterIsFine(t *testing.T) {
	for _, format := range []string{"json", "yaml"} {
		status, text := command(t, controlplane.AdminGroup, "-o", format, "--exclude", "no-passwords,pod-validation,techpreviewnoupgrade-validation")
		assert.Equal(t, cli.ExitFine, status)
		assert.Equal(t, []audit.Finding{}, decode(t, text).Findings)
	}
}

func TestWhatCannotBeListedIsNoPass(t *testing.T) {
	status, text := command(t, "strangers", "-o", "json")
	assert.Equal(t, cli.ExitCannotRun, status)
	assert.Contains(t, fmt.Sprint(decode(t, text).Summary.NotListed), "pod-validation pods pods is forbidden")
}

func TestAListThatOutlivesItsTokenVisitsEachObjectOnce(t *testing.T) {
	const many = 600
	ctx, marked := t.Context(), client.MatchingLabels{"many": "true"}
	for i := range many {
		require.NoError(t, cluster.Client.Create(ctx, &corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: fmt.Sprint("many-", i), Labels: marked}, Data: map[string]string{"password": "x"}}))
	}
	defer func() {
		require.NoError(t, cluster.Client.DeleteAllOf(ctx, &corev1.ConfigMap{}, client.InNamespace("shop"), marked))
	}()
	expireTokens := func() {
		var page corev1.ConfigMapList
		require.NoError(t, cluster.Client.List(ctx, &page, client.Limit(1)))
		require.Eventually(t, func() bool {
			assert.NoError(t, cluster.Client.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", GenerateName: "tick-"}}))
			return apierrors.IsResourceExpired(cluster.Client.List(ctx, &corev1.ConfigMapList{}, client.Limit(1), client.Continue(page.Continue)))
		}, time.Minute, 200*time.Millisecond)
	}

	fleet, err := config.Load(configFile)
	require.NoError(t, err)
	passwords, err := fleet.Guardrail("no-passwords")
	require.NoError(t, err)
	var text strings.Builder
	reports, seen := &audit.OpenReports{Out: &text}, map[string]bool{}
	summary, err := audit.Run(ctx, cluster.Config, fleet.Vocabulary, []*config.Guardrail{passwords}, func(f audit.Finding) error {
		if len(seen) == 0 {
			expireTokens()
		}
		assert.False(t, seen[f.Object.Name], f.Object.Name)
		seen[f.Object.Name] = true
		return reports.Finding(f)
	})
	require.NoError(t, err)
	assert.Empty(t, summary.NotListed)
	assert.Equal(t, many+1, summary.Broken)

	require.NoError(t, reports.Close(summary))
	objects, err := controlplane.Decode([]byte(text.String()))
	require.NoError(t, err)
	require.Len(t, objects, 2, "many findings make several reports")
	installReportCRD(t)
	require.NoError(t, cluster.Apply(ctx, objects...))
	assert.NotEqual(t, objects[0].GetName(), objects[1].GetName())
	assert.Equal(t, many+1, strings.Count(text.String(), "result: fail"))
}

func installReportCRD(t *testing.T) {
	t.Helper()
	module, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", "github.com/openreports/reports-api").Output()
	require.NoError(t, err)
	text, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(module)), "config/crd/openreports.io_clusterreports.yaml"))
	require.NoError(t, err)
	var crd controlplane.CRD
	require.NoError(t, yaml.Unmarshal(text, &crd))
	require.NoError(t, cluster.InstallCRDs(&crd))
}

package verify_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	auditv1 "k8s.io/apiserver/pkg/apis/audit/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/inspect/verify"
	"github.com/guardbee/guardbee/internal/render/hypershift"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/controlplane"
)

func command(t *testing.T, user string, args ...string) (status int, output string) {
	t.Helper()
	var groups []string
	if user == controlplane.AdminUser {
		groups = []string{controlplane.AdminGroup}
	}
	kubeconfig, err := cluster.KubeconfigFile(user, groups...)
	require.NoError(t, err)
	var out strings.Builder
	status = cli.Run(t.Context(), append([]string{"verify", "--config", configFile, "--kubeconfig", kubeconfig}, args...), nil, &out, &out)
	return status, out.String()
}

func TestAClusterWithPoliciesAndWebhooks(t *testing.T) {
	report := install(t, both)

	t.Run("each guardrail is seen at work in its policy and, if it denies, in its webhook", func(t *testing.T) {
		for _, g := range fleet.Placed(guardrail.Classic, both) {
			if g.BuiltIn || strings.HasSuffix(g.Name, "replicas") {
				assert.Contains(t, acting(report, verify.Policy), g.Name)
				assert.Equal(t, g.Mode == guardrail.Deny, slices.Contains(acting(report, verify.Webhook), g.Name), g.Name)
			}
		}
		assert.Contains(t, acting(report, verify.Policy), config.ProtectionName)
		assert.Empty(t, report.Notes)
	})

	t.Run("a probe that cannot run is not checked", func(t *testing.T) {
		reasons := map[string]string{
			"take the name":                       "in audit mode",
			"as a stranger":                       `User "customer" cannot create`,
			"as an administrator":                 "the request is denied",
			"a field that is defaulted":           "defaults or mutations",
			"a stored object that differs":        "the request is admitted",
			"a missing namespace":                 `namespaces "nowhere" not found`,
			"a missing object":                    `configmaps "awkward" not found`,
			"a missing kind":                      "does not serve widgets.example.com",
			"a subresource that ignores dry runs": "pods/proxy",
			"break a neighbour's rule too":        "something else answered",
		}
		for _, result := range report.Results {
			if reason, listed := reasons[result.Example]; listed {
				assert.Equal(t, verify.NotChecked, result.Status, result)
				assert.Contains(t, result.Detail, reason)
			} else {
				assert.Equal(t, verify.Passed, result.Status, result)
			}
		}
		assert.Contains(t, acting(report, verify.Webhook), "admins-only", "a caller with rights of its own needs no system:masters")
	})

	t.Run("nothing changes", func(t *testing.T) {
		traced := rest.CopyConfig(cluster.Config)
		traced.UserAgent = "traced"
		_, err := verify.Run(t.Context(), traced, fleet, both, verify.Options{})
		require.NoError(t, err)
		log, err := os.ReadFile(cluster.AuditLog)
		require.NoError(t, err)
		verbs := map[string]bool{}
		for line := range strings.Lines(string(log)) {
			var event auditv1.Event
			if json.Unmarshal([]byte(line), &event) == nil && event.UserAgent == traced.UserAgent {
				verbs[event.Verb] = true
				assert.Contains(t, event.RequestURI, "dryRun=All")
			}
		}
		assert.Equal(t, map[string]bool{"create": true, "patch": true, "delete": true}, verbs)
		// The examples that are admitted would have deleted, labelled and created these.
		assert.NoError(t, cluster.Client.Get(t.Context(), client.ObjectKey{Name: "guardbee-example"}, named("rbac.authorization.k8s.io/v1", "ClusterRole", "")))
		gate := named("config.openshift.io/v1", "FeatureGate", "")
		require.NoError(t, cluster.Client.Get(t.Context(), client.ObjectKey{Name: "cluster"}, gate))
		assert.Empty(t, gate.GetLabels())
		assert.ErrorContains(t, cluster.Client.Get(t.Context(), client.ObjectKey{Name: "guardbee-example"}, named("v1", "Namespace", "")), "not found")
	})

	t.Run("the command line", func(t *testing.T) {
		status, output := command(t, controlplane.AdminUser, "--labels", both.String())
		assert.Equal(t, cli.ExitFine, status)
		assert.Regexp(t, `(?m)^scc-validation +works +works$`, output)
		assert.Regexp(t, `(?m)^audited +installed, not checked +-$`, output)
		t.Log(output)

		status, output = command(t, controlplane.AdminUser, "-o", "json")
		assert.Equal(t, cli.ExitFine, status)
		var inferred verify.Report
		require.NoError(t, json.Unmarshal([]byte(output), &inferred))
		assert.Equal(t, report.Results, inferred.Results, "without labels, what is installed is checked")
		assert.Contains(t, inferred.Notes[0], "policies and webhooks")

		for want, args := range map[string][]string{
			"not shown to be protected":          {controlplane.AdminUser, "--only", "audited"},
			"cannot impersonate":                 {"writer"},
			"cannot list validating":             {"stranger"},
			`there is no guardrail "nope"`:       {controlplane.AdminUser, "--only", "nope"},
			"is not expected on this cluster":    {controlplane.AdminUser, "--only", "service-mutation"},
			"does not meet the fleet's selector": {controlplane.AdminUser, "--labels", "a=b"},
		} {
			status, output = command(t, args[0], args[1:]...)
			assert.Equal(t, cli.ExitCannotRun, status, want)
			assert.Contains(t, output, want)
		}
	})

	t.Run("a dead server is a finding, though the policies hold", func(t *testing.T) {
		server.Kill()
		defer func() { require.NoError(t, server.Start()) }()
		dead, err := verify.Run(t.Context(), cluster.Config, fleet, both, verify.Options{})
		require.NoError(t, err)
		assert.Equal(t, acting(report, verify.Policy), acting(dead, verify.Policy))
		assert.Empty(t, acting(dead, verify.Webhook))
		for _, name := range acting(report, verify.Webhook) {
			assert.True(t, slices.ContainsFunc(dead.Findings(), func(r verify.Result) bool { return r.Guardrail == name }), name)
		}
		status, output := command(t, controlplane.AdminUser, "--only", "scc-validation")
		assert.Equal(t, cli.ExitFinding, status)
		assert.Regexp(t, `(?m)^scc-validation +works +FAILED$`, output)
	})
}

func TestPoliciesAloneDoNotShowThatTheServerWorks(t *testing.T) {
	install(t, both)
	require.NoError(t, cluster.Client.Delete(t.Context(), named("security.openshift.io/v1", "SecurityContextConstraints", "restricted-v2")))
	defer func() { require.NoError(t, storeExamples(t.Context())) }()
	server.Kill()
	defer func() { require.NoError(t, server.Start()) }()

	status, output := command(t, controlplane.AdminUser, "--labels", both.String(), "--only", "scc-validation,"+config.ProtectionName)
	assert.Equal(t, cli.ExitCannotRun, status, output)
	assert.Contains(t, output, "no probe of its webhook server could run")
	status, output = command(t, controlplane.AdminUser, "--labels", both.String(), "--only", config.ProtectionName)
	assert.Equal(t, cli.ExitFine, status, output)
}

func named(apiVersion, kind, name string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"apiVersion": apiVersion, "kind": kind, "metadata": map[string]any{"name": name}}}
}

func TestDamageIsFoundAndNamed(t *testing.T) {
	const (
		webhook, policy, binding = "ValidatingWebhookConfiguration", "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"
		allLost                  = "lost: UPDATE/DELETE securitycontextconstraints.security.openshift.io"
		admitted, fellThrough    = "it should be denied, but it was admitted", "the policy let it through"
		narrow                   = `{"matchLabels": {"a": "b"}}`
		never                    = `{"name": "never", "expression": "false"}`
	)
	set := func(path, value string) string {
		return fmt.Sprintf(`[{"op": "add", "path": %q, "value": %s}]`, path, value)
	}
	stranger, err := controlplane.NewCertificate(t.TempDir())
	require.NoError(t, err)
	wrongCA, err := json.Marshal(stranger.CA)
	require.NoError(t, err)
	scc, err := fleet.Guardrail("scc-validation")
	require.NoError(t, err)
	intact := manifests.Admission(fleet, []*config.Guardrail{scc}, manifests.ServiceEndpoint(fleet), config.WebhookAndNative)
	options := verify.Options{Only: []string{scc.Name}}
	expectFindings := func(t *testing.T, want ...string) {
		eventually(t, both, options, func(t assert.TestingT, report verify.Report) {
			if findings := report.Findings(); assert.Len(t, findings, len(want)) {
				for i := range want {
					assert.Contains(t, findings[i].Detail, want[i])
				}
			}
		})
	}
	repair := func(t *testing.T) {
		uninstall(t)
		apply(t, intact...)
	}

	for _, damage := range []struct {
		name, kind string
		// patch is empty for a delete.
		patch string
		want  []string
	}{
		{"a wrong CA bundle", webhook, set("/webhooks/0/clientConfig/caBundle", string(wrongCA)), []string{admitted}},
		{"a deleted configuration", webhook, "", []string{"is missing; " + allLost, admitted}},
		{"an always-false condition", webhook, set("/webhooks/0/matchConditions/-", never), []string{"matchCondition never", admitted}},
		{"a narrowed selector", webhook, set("/webhooks/0/objectSelector", narrow), []string{"objectSelector selects a=b, not everything", admitted}},
		{"an operation that no example tries", webhook, set("/webhooks/0/rules/0/operations", `["UPDATE"]`), []string{"lost DELETE securitycontextconstraints"}},
		{"a narrowed scope", webhook, set("/webhooks/0/rules/0/scope", `"Namespaced"`), []string{"lost UPDATE/DELETE", admitted}},
		{"another failure policy", webhook, set("/webhooks/0/failurePolicy", `"Fail"`), []string{"failurePolicy is Fail, not Ignore"}},
		{"wider rules are no loss", webhook, set("/webhooks/0/rules/0/operations", `["*"]`), nil},
		{"conditions that an old API server dropped are no loss", webhook, set("/webhooks/0/matchConditions", `[]`), nil},
		{"another controller's annotation is no loss", webhook, set("/metadata/annotations/other", `"x"`), nil},
		{"a deleted binding", binding, "", []string{"binding sre-scc-validation is missing; " + allLost, fellThrough}},
		{"a narrowed binding", binding, set("/spec/matchResources", `{"objectSelector": `+narrow+`}`), []string{"binding's objectSelector selects a=b", fellThrough}},
		{"a binding that only warns", binding, set("/spec/validationActions", `["Warn"]`), []string{"are [Warn], not [Deny]", "it should be denied, but it got a warning"}},
		{"a deleted policy", policy, "", []string{"policy sre-scc-validation is missing; " + allLost, fellThrough}},
		{"an always-false policy condition", policy, set("/spec/matchConditions/-", never), []string{"matchCondition never", fellThrough}},
		{"a policy that passes everything", policy, set("/spec/validations/1/expression", `"true"`), []string{"validations", fellThrough}},
		{"an excluded name", policy, set("/spec/matchConstraints/excludeResourceRules",
			`[{"operations": ["*"], "apiGroups": ["*"], "apiVersions": ["*"], "resources": ["*"], "resourceNames": ["anyuid"]}]`), []string{`named ["anyuid"]`}},
	} {
		t.Run(damage.name, func(t *testing.T) {
			repair(t)
			object := named("admissionregistration.k8s.io/v1", damage.kind, "sre-scc-validation")
			if damage.kind == webhook {
				object.SetName("sre-" + manifests.BuiltInBundle)
			}
			if damage.patch == "" {
				require.NoError(t, cluster.Client.Delete(t.Context(), object))
			} else {
				require.NoError(t, cluster.Client.Patch(t.Context(), object, client.RawPatch(types.JSONPatchType, []byte(damage.patch))))
			}
			expectFindings(t, damage.want...)
		})
	}

	t.Run("inert stubs", func(t *testing.T) {
		uninstall(t)
		for _, object := range intact {
			apply(t, manifests.Inert(object))
		}
		expectFindings(t, "inert stub", "inert stub", "inert stub", admitted, admitted)
	})
}

func TestDamageToWhatGuardrailsShareIsPutDownToTheRightOnes(t *testing.T) {
	options := verify.Options{Only: []string{"replicas", "max-replicas", "few-replicas", "host-ipc"}}
	failing := func(want ...string) {
		t.Helper()
		eventually(t, both, options, func(t assert.TestingT, report verify.Report) {
			var got []string
			for _, finding := range report.Findings() {
				got = append(got, finding.String())
			}
			if assert.Len(t, got, len(want)) {
				for i := range want {
					assert.Regexp(t, want[i], got[i])
				}
			}
		})
	}

	install(t, both)
	own := &registration.ValidatingWebhookConfiguration{}
	require.NoError(t, cluster.Client.Get(t.Context(), client.ObjectKey{Name: "sre-" + manifests.OwnBundle}, own))
	for _, w := range own.Webhooks {
		*w.ClientConfig.Service.Path = strings.Replace(*w.ClientConfig.Service.Path, "/replicas", "", 1)
	}
	require.NoError(t, cluster.Client.Update(t.Context(), own))
	failing(`^replicas \(webhook\), coverage: .* leaves out this guardrail`, `^replicas \(webhook\), "none": .* it was admitted`)

	install(t, both)
	require.NoError(t, cluster.Client.Delete(t.Context(), named("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "sre-"+manifests.OwnBundle+".count")))
	failing(`^few-replicas \(policy\), coverage: .*count is missing`)

	install(t, both)
	require.NoError(t, cluster.Client.Delete(t.Context(), named("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicyBinding", "sre-"+manifests.OwnBundle+".some-namespaces.pod-templates.warn")))
	failing(`^host-ipc \(policy\), coverage: the binding .*pod-templates.warn is missing`, `^host-ipc \(policy\), "a pod template": it should be warned`)

	install(t, both)
	policy := &registration.ValidatingAdmissionPolicy{}
	require.NoError(t, cluster.Client.Get(t.Context(), client.ObjectKey{Name: "sre-" + manifests.OwnBundle + ".warn"}, policy))
	policy.Spec.MatchConstraints.ResourceRules[0].ResourceNames = []string{"shop"}
	require.NoError(t, cluster.Client.Update(t.Context(), policy))
	failing(`^few-replicas \(policy\), coverage: the rules have lost CREATE/UPDATE deployments.apps named \["web"\]$`, `^few-replicas \(policy\), "one": it should be warned`)
}

func TestAClusterWithWebhooksAlone(t *testing.T) {
	report := install(t, webhookOnly)
	assert.Empty(t, acting(report, verify.Policy))
	assert.Contains(t, acting(report, verify.Webhook), "pod-validation")
	eventually(t, nil, verify.Options{}, func(t assert.TestingT, inferred verify.Report) { assert.Equal(t, report.Results, inferred.Results) })

	fewer := labels.Set{"api.openshift.com/managed": "true"}
	eventually(t, fewer, verify.Options{}, func(t assert.TestingT, report verify.Report) {
		assert.Contains(t, report.Notes, "The webhook of ingresscontroller-validation is installed in sre-ingresscontroller-validation, though it is not expected here.")
	})

	// Once the cluster tells its release, policies are missed even with no labels.
	version := named("config.openshift.io/v1", "ClusterVersion", "version")
	status := `{"status": {"desired": {"version": "4.19.3", "image": "release"}, "observedGeneration": 1, "versionHash": "", "availableUpdates": []}}`
	require.NoError(t, cluster.Client.Status().Patch(t.Context(), version, client.RawPatch(types.MergePatchType, []byte(status))))
	eventually(t, nil, verify.Options{Only: []string{config.ProtectionName}}, func(t assert.TestingT, report verify.Report) {
		assert.Contains(t, report.Notes[0], "the cluster's release, 4.19")
		assert.Contains(t, fmt.Sprint(report.Findings()), "the policy sre-guardbee-protection is missing")
	})
}

func TestANativeOnlyCluster(t *testing.T) {
	report := install(t, nativeOnly)
	assert.Contains(t, acting(report, verify.Policy), "namespace-validation")
	assert.Equal(t, []string{"admins-only", "no-scratch"}, acting(report, verify.Webhook))
	assert.Contains(t, fmt.Sprint(report.With(verify.NotChecked)), `namespace-validation (webhook), "(none)": its webhook gets only the requests that its policy cannot judge`)
	eventually(t, nil, verify.Options{}, func(t assert.TestingT, inferred verify.Report) { assert.Equal(t, report.Results, inferred.Results) })
}

func TestAHostedCluster(t *testing.T) {
	uninstall(t)
	apply(t, manifests.Admission(fleet, fleet.On(guardrail.Hosted), manifests.ServiceEndpoint(fleet), config.WebhookOnly)...)
	hosted := verify.Options{Hosted: true}
	eventually(t, nil, hosted, func(t assert.TestingT, report verify.Report) {
		assert.Empty(t, report.Findings())
		assert.Contains(t, acting(report, verify.Webhook), "service-mutation")
		assert.NotContains(t, acting(report, verify.Webhook), "podimagespec-mutation", "the cluster has no image registry to read")
	})
	eventually(t, labels.Set{hypershift.NativeLabel: "true"}, hosted, func(t assert.TestingT, report verify.Report) {
		assert.Contains(t, fmt.Sprint(report.Findings()), "the policy sre-scc-validation is missing")
	})

	server.Kill()
	defer func() { require.NoError(t, server.Start()) }()
	eventually(t, nil, hosted, func(t assert.TestingT, report verify.Report) {
		assert.Contains(t, fmt.Sprint(report.Findings()), "it should be patched, but it was not")
	})
}

package enforcement_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	"k8s.io/apiserver/pkg/cel/openapi/resolver"
	"k8s.io/client-go/discovery"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

type served struct {
	guardrail.Resource
	kind       schema.GroupVersionKind
	namespaced bool
	verbs      []string
}

// servedBy lists what the API server has of each entry of some rules, and fails on an entry with none.
func (r *rig) servedBy(t *testing.T, rules []guardrail.Rule) []served {
	t.Helper()
	_, lists, err := discovery.NewDiscoveryClientForConfigOrDie(r.Config).ServerGroupsAndResources()
	require.NoError(t, err)
	var all []served
	for _, list := range lists {
		version := must(schema.ParseGroupVersion(list.GroupVersion))
		for _, resource := range list.APIResources {
			name, subresource, _ := strings.Cut(resource.Name, "/")
			parent := list.APIResources[slices.IndexFunc(list.APIResources, func(p metav1.APIResource) bool { return p.Name == name })]
			s := served{guardrail.Resource{Group: version.Group, Version: version.Version, Resource: name, Subresource: subresource},
				version.WithKind(parent.Kind), resource.Namespaced, resource.Verbs}
			if slices.ContainsFunc(rules, func(rule guardrail.Rule) bool { return rule.Covers(s.Resource) }) {
				all = append(all, s)
			}
		}
	}
	for _, rule := range rules {
		for _, group := range rule.APIGroups {
			for _, entry := range rule.Resources {
				one := guardrail.Rule{APIGroups: []string{group}, APIVersions: rule.APIVersions, Resources: []string{entry}}
				assert.True(t, slices.ContainsFunc(all, func(s served) bool { return one.Covers(s.Resource) }), "nothing is served for %+v", one)
			}
		}
	}
	return all
}

// testNoDeadRules relies on every guardrail refusing an anonymous caller whatever it matches.
func (r *rig) testNoDeadRules(t *testing.T) {
	for _, g := range r.guardrails {
		for _, s := range r.servedBy(t, g.Match.Rules) {
			if s.Subresource == "proxy" || !r.enforces(g, s.Resource) {
				continue // A proxy takes only CONNECT.
			}
			name := cmp.Or(map[string]string{"CustomResourceDefinition": "probes.example.com", "ClusterVersion": "version"}[s.kind.Kind], "cluster")
			object := sandbox.Object(t, fmt.Sprintf(`{apiVersion: %s, kind: %s, metadata: {name: %s, labels: {hive.openshift.io/managed: "true"}}}`,
				s.kind.GroupVersion(), s.kind.Kind, name))
			if s.namespaced {
				object.SetNamespace("shop")
			}
			for _, operation := range g.Match.Operations {
				change := offline.Change{Caller: offline.Caller("system:anonymous"), Resource: s.Resource}
				switch {
				case operation == guardrail.Update:
					change.Object, change.OldObject = object, object
				case s.Subresource != "" || operation == guardrail.Connect:
					continue
				case operation == guardrail.Create:
					change.Object = object
				default:
					change.OldObject = object
				}
				change, err := r.tryPrepare(t.Context(), change)
				if !assert.NoError(t, err, "storing %s", s.Resource) {
					break
				}
				if s.kind.Kind == "ClusterVersion" && s.Subresource == "status" {
					change.Object.Object["status"] = map[string]any{"availableUpdates": nil, "observedGeneration": int64(1), "versionHash": "x",
						"desired": map[string]any{"version": "4.19.0", "image": "registry.example.com/release"}}
				}
				verdicts := r.judge(t, change)
				assert.GreaterOrEqual(t, verdicts[g.Name].Outcome, engine.Warned)
				assert.NoError(t, r.disagreement(verdicts, r.send(t, change, false)), "%s: %s %s", g.Name, operation, s.Resource)
			}
		}
	}
}

// testFieldsExist checks each author's expression against the schema of each kind that it will see.
func (r *rig) testFieldsExist(t *testing.T) {
	checker := &validating.TypeChecker{RestMapper: r.Client.RESTMapper(),
		SchemaResolver: &resolver.ClientDiscoveryResolver{Discovery: discovery.NewDiscoveryClientForConfigOrDie(r.Config)}}
	warnings := func(s served, expression string) []registration.ExpressionWarning {
		return checker.Check(&registration.ValidatingAdmissionPolicy{Spec: registration.ValidatingAdmissionPolicySpec{
			Validations: []registration.Validation{{Expression: "dyn(" + expression + ") != null"}},
			MatchConstraints: &registration.MatchResources{ResourceRules: []registration.NamedRuleWithOperations{{RuleWithOperations: registration.RuleWithOperations{
				Rule: registration.Rule{APIGroups: []string{s.Group}, APIVersions: []string{s.Version}, Resources: []string{s.Resource.Resource}}}}}},
		}})
	}
	checked := 0
	check := func(name string, rules []guardrail.Rule, expressions ...guardrail.CEL) {
		expressions = slices.DeleteFunc(expressions, func(e guardrail.CEL) bool { return e == "" })
		if len(expressions) == 0 {
			return
		}
		for _, s := range r.servedBy(t, rules) {
			// A subresource's objects are of the same kind, and the stand-in for ClusterLogging has no schema.
			if s.Subresource != "" || s.Group == "logging.openshift.io" {
				continue
			}
			for _, expression := range expressions {
				checked++
				assert.Empty(t, warnings(s, string(expression)), "%s on %s", name, s.Resource)
				if misspelt := strings.NewReplacer(".?spec", ".?spek", ".?metadata", ".?metadat", ".?subjects", ".?subject").Replace(string(expression)); misspelt != string(expression) {
					assert.NotEmpty(t, warnings(s, misspelt), "%s on %s: a misspelt field goes unnoticed", name, s.Resource)
				}
			}
		}
	}
	for _, g := range r.fleet.Guardrails {
		for _, e := range g.Exempt {
			check(g.Name, g.Match.Rules, e.When)
		}
		if g.Kind == guardrail.Mutating {
			check(g.Name, g.Match.Rules, g.Mutation.Condition)
		}
		for _, c := range g.Checks {
			rules, expressions := c.Rules, []guardrail.CEL{c.Protects, c.Offenders, c.Keeps, c.Changes}
			if len(rules) == 0 {
				rules = g.Match.Rules
			}
			for _, e := range c.Exempt {
				expressions = append(expressions, e.When)
			}
			check(g.Name, rules, expressions...)
		}
	}
	assert.Greater(t, checked, 20)
}

func (r *rig) testControllerManagerTypeChecks(t *testing.T) {
	var policies registration.ValidatingAdmissionPolicyList
	sandbox.Eventually(t, func() error {
		if err := r.Client.List(t.Context(), &policies); err != nil {
			return err
		}
		if i := slices.IndexFunc(policies.Items, func(p registration.ValidatingAdmissionPolicy) bool { return p.Status.TypeChecking == nil }); i >= 0 {
			return fmt.Errorf("%s has not been checked", policies.Items[i].Name)
		}
		return nil
	})
	require.NotEmpty(t, policies.Items)
	for _, policy := range policies.Items {
		assert.Empty(t, policy.Status.TypeChecking.ExpressionWarnings, policy.Name)
	}
}

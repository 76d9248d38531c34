package enforcement_test

import (
	"cmp"
	"fmt"
	"regexp"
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
	"github.com/guardbee/guardbee/internal/judge/tree"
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
			reach := g.Logic().Reach()
			scope := reach[slices.IndexFunc(reach, func(scope guardrail.Scope) bool {
				return slices.ContainsFunc(scope.Rules, func(rule guardrail.Rule) bool { return rule.Covers(s.Resource) })
			})]
			if s.Subresource == "proxy" || !r.enforces(g, s.Resource) {
				continue // A proxy takes only CONNECT.
			}
			name := cmp.Or(map[string]string{"CustomResourceDefinition": "probes.example.com", "ClusterVersion": "version"}[s.kind.Kind], "cluster")
			name = append(scope.Names, name)[0]
			object := sandbox.Object(t, fmt.Sprintf(`{apiVersion: %s, kind: %s, metadata: {name: %s, labels: {hive.openshift.io/managed: "true"}}}`,
				s.kind.GroupVersion(), s.kind.Kind, name))
			if s.namespaced {
				object.SetNamespace(append(scope.Namespaces, "shop")[0])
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
	undefinedField, checked := regexp.MustCompile(`undefined field '(\w+)'`), 0
	// unknown lists the fields that no kind has, and any other warning.
	unknown := func(kinds []served, expression string) (found []string) {
		count := map[string]int{}
		for _, s := range kinds {
			fields := map[string]bool{}
			for _, warning := range warnings(s, expression) {
				matches := undefinedField.FindAllStringSubmatch(warning.Warning, -1)
				if len(matches) == 0 {
					found = append(found, warning.Warning)
				}
				for _, match := range matches {
					fields[match[1]] = true
				}
			}
			for field := range fields {
				if count[field]++; count[field] == len(kinds) {
					found = append(found, field)
				}
			}
		}
		return found
	}
	for _, g := range r.fleet.Guardrails {
		// A subresource's objects are of the same kind, and the stand-in for ClusterLogging has no schema.
		kinds := slices.DeleteFunc(r.servedBy(t, g.Match.Rules), func(s served) bool { return s.Subresource != "" || s.Group == "logging.openshift.io" })
		expressions := []string{cmp.Or(string(g.Coded.Condition), "true")}
		for _, authored := range g.Logic().Authored {
			expressions = append(expressions, authored.Tree.Replace(tree.NamedForm, func(*tree.Node) *tree.Node { return tree.Of("request.name") }).String())
		}
		for _, expression := range expressions {
			if len(kinds) == 0 || !strings.Contains(expression, "bject") {
				continue
			}
			checked++
			assert.Empty(t, unknown(kinds, expression), "%s: %s", g.Name, expression)
			if misspelt := strings.NewReplacer(".?spec", ".?spek", ".?metadata", ".?metadat", ".?subjects", ".?subject").Replace(expression); misspelt != expression {
				assert.NotEmpty(t, unknown(kinds, misspelt), "%s: a misspelt field goes unnoticed", g.Name)
			}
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

package manifests

import (
	"cmp"
	"encoding/json"
	"maps"

	registration "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// mutatingPrefix begins the name of a group of a fleet's own mutations.
const mutatingPrefix = "mutate."

func (g group) mutates() bool { return g.members[0].Kind == guardrail.Mutating }

// MutatingPolicies renders the policies that run the bundle's mutations inside the API server, each followed by its binding.
// The webhooks stay as they are: they get whatever a policy has left undone, and their condition is false for the rest.
func (b Bundle) MutatingPolicies() (objects []Object) {
	for _, g := range b.grouped() {
		if !g.mutates() || !b.fleet.NativeEnabled() {
			continue
		}
		g = g.only(func(member *engine.Program) bool { return member.Logic().NoMutatingPolicy() == "" })
		size := func(piece group) int {
			text, _ := json.Marshal(piece.mutatingPolicy(b.fleet)[0]) // API objects always encode.
			return len(text)
		}
		for _, piece := range g.cut(size, maxPolicyBytes) {
			objects = append(objects, piece.mutatingPolicy(b.fleet)...)
		}
	}
	return objects
}

func (g group) mutatingPolicy(fleet *config.Fleet) []Object {
	verb, reached := compiler.OwnGuardrail, g.reach()
	if g.builtIn {
		verb = g.members[0].Name
	}
	written, patch := g.logics().MutatingPolicy(marker(fleet).Grants(verb))
	spec := registration.MutatingAdmissionPolicySpec{
		// After an error the webhook is called, and only the guardrail that fails leaves the object as it is.
		FailurePolicy:      new(registration.Ignore),
		ReinvocationPolicy: registration.IfNeededReinvocationPolicy,
		MatchConstraints: &registration.MatchResources{
			NamespaceSelector: cmp.Or(reached.narrow(g.members[0].Match.NamespaceSelector).LabelSelector(), &metav1.LabelSelector{}),
			ObjectSelector:    cmp.Or(g.objectSelector().LabelSelector(), &metav1.LabelSelector{}),
			MatchPolicy:       new(registration.Equivalent),
			ResourceRules:     reached.policyRules(),
		},
		MatchConditions: []registration.MatchCondition{{Name: conditionName, Expression: notProbing(written.Condition).String()}},
		Mutations:       []registration.Mutation{{PatchType: registration.PatchTypeJSONPatch, JSONPatch: &registration.JSONPatch{Expression: patch}}},
	}
	for _, variable := range written.Variables {
		spec.Variables = append(spec.Variables, registration.Variable{Name: variable.Name, Expression: variable.Expression})
	}
	meta := admissionMeta(fleet, g.name)
	objects := []Object{
		&registration.MutatingAdmissionPolicy{TypeMeta: admissionKind("MutatingAdmissionPolicy"), ObjectMeta: meta, Spec: spec},
		&registration.MutatingAdmissionPolicyBinding{TypeMeta: admissionKind("MutatingAdmissionPolicyBinding"), ObjectMeta: *meta.DeepCopy(),
			Spec: registration.MutatingAdmissionPolicyBindingSpec{PolicyName: meta.Name}},
	}
	list(objects[0], g.members...)
	objects[1].SetAnnotations(maps.Clone(objects[0].GetAnnotations()))
	return objects
}

func notProbing(condition *tree.Node) *tree.Node {
	return tree.And(condition, tree.Comment("a probe of the webhook", tree.Of(notAWebhookProbe)))
}

// MutatingPolicies renders those of some guardrails.
func MutatingPolicies(fleet *config.Fleet, guardrails []*config.Guardrail) (objects []Object) {
	for _, bundle := range Bundles(fleet, guardrails) {
		objects = append(objects, bundle.MutatingPolicies()...)
	}
	return objects
}

func mutatingPoliciesOn(fleet *config.Fleet, cluster labels.Set) []Object {
	if !fleet.MutatingGate().Matches(cluster) {
		return nil
	}
	return MutatingPolicies(fleet, fleet.Placed(guardrail.Classic, cluster))
}

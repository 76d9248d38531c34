package manifests

import (
	"cmp"
	"encoding/json"

	registration "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// WebhookProbeGroup is the group whose dry runs policies pass on to the webhooks. A policy answers
// first, so nothing else could show whether the webhook behind it works. A dry run changes nothing.
const WebhookProbeGroup = "guardbee:webhook-probe"

const notAWebhookProbe = "!(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && '" + WebhookProbeGroup + "' in request.userInfo.groups)"

var actions = map[guardrail.Mode][]registration.ValidationAction{
	guardrail.Deny: {registration.Deny},
	// The audit log is where a warning's caller can be found.
	guardrail.Warn:  {registration.Warn, registration.Audit},
	guardrail.Audit: {registration.Audit},
}

// maxPolicyBytes keeps a policy within one set, which client-side apply copies into an annotation.
const maxPolicyBytes = 235_000

// policies renders the group's policies, each followed by its binding.
func (g group) policies(fleet *config.Fleet) (objects []Object) {
	pieces := []group{g}
	if !g.builtIn {
		pieces = nil
		for _, alike := range g.divide(policySuffix) {
			pieces = append(pieces, alike.cut(func(piece group) int { return piece.load(fleet) }, 1000)...)
		}
	}
	for _, piece := range pieces {
		objects = append(objects, piece.policy(fleet)...)
	}
	return objects
}

// load is how much of one policy the group needs, in thousandths of the tightest limit.
func (g group) load(fleet *config.Fleet) int {
	if load := g.logics().Load(); load > 1000 {
		return load
	}
	policy := g.policy(fleet)[0]
	text, _ := json.Marshal(policy) // API objects always encode.
	return (len(text) + len(policy.GetAnnotations()[GuardrailsAnnotation])) * 1000 / maxPolicyBytes
}

// policySuffix keeps apart the guardrails that name their namespaces, so that a selector can narrow their policy.
// Those on pod templates are apart too, or their text would cut the policy that every pod meets into more parts.
// So are the costly ones, for which the condition lets every request through.
func policySuffix(g *engine.Program) string {
	suffix := "." + string(g.Mode)
	if g.Logic().OfTemplates {
		suffix = ".pod-templates" + suffix
	}
	if g.Logic().Costly() {
		suffix = ".costly" + suffix
	}
	if reach(g.Logic().Reach()).namespaces() != nil {
		suffix = "." + someNamespaces + suffix
	}
	return suffix
}

func (g group) policy(fleet *config.Fleet) []Object {
	// An exception must also hold where a rule cannot be evaluated, which fails the condition before any validation.
	if g.builtIn {
		return g.policyOf(fleet, g.members[0].Logic().Policy(marker(fleet).Grants(g.members[0].Name)), registration.Fail)
	}
	return g.policyOf(fleet, g.logics().SharedPolicy(marker(fleet).Grants(compiler.OwnGuardrail)), registration.Fail)
}

// Protection renders the policy that guards guardbee itself, and its binding. No webhook stands behind it,
// so it leaves no request to one.
func Protection(fleet *config.Fleet) []Object {
	g := group{name: config.ProtectionName, members: []*engine.Program{fleet.Protection()}}
	// Its namespaceSelector is an error wherever a namespace was finalized by force. Under Fail, what is
	// left there could never be deleted. None of its expressions can fail.
	return g.policyOf(fleet, g.members[0].Logic().UnfailingPolicy(), registration.Ignore)
}

func (g group) policyOf(fleet *config.Fleet, written *compiler.Policy, onError registration.FailurePolicyType) []Object {
	reached, printed := g.policyReach(), (*tree.Node).String
	if !g.builtIn && g.members[0].Mode == guardrail.Warn {
		// If an author's rule fails, the warning quotes the condition, and an API server drops a warning that has a line break.
		printed = (*tree.Node).OneLine
	}
	spec := registration.ValidatingAdmissionPolicySpec{
		FailurePolicy: &onError,
		MatchConstraints: &registration.MatchResources{
			// This field is owned as a whole, so a default left out is a conflict in server-side apply.
			NamespaceSelector: cmp.Or(reached.narrow(g.members[0].Match.NamespaceSelector).LabelSelector(), &metav1.LabelSelector{}),
			ObjectSelector:    cmp.Or(g.objectSelector().LabelSelector(), &metav1.LabelSelector{}),
			MatchPolicy:       new(registration.Equivalent),
			ResourceRules:     reached.policyRules(),
		},
		MatchConditions:  []registration.MatchCondition{{Name: conditionName, Expression: printed(notProbing(written.Condition))}},
		AuditAnnotations: []registration.AuditAnnotation{{Key: review.OwnerKey, ValueExpression: tree.Quote(review.OwnerValue)}},
	}
	variables := written.Variables
	takesExceptions := g.name != config.ProtectionName
	if takesExceptions {
		variables = append(variables, marker(fleet).Variables()...)
	}
	for _, variable := range variables {
		spec.Variables = append(spec.Variables, registration.Variable{Name: variable.Name, Expression: variable.Expression})
	}
	for _, refusal := range written.Refusals {
		passes := "!" + refusal.When
		if takesExceptions {
			passes += " || " + compiler.Excepted(refusal.Guardrail)
		}
		spec.Validations = append(spec.Validations, registration.Validation{
			Expression: passes, MessageExpression: refusal.Message, Message: refusal.Fallback,
			// The default is Invalid, which Hive answers by deleting the object and creating it again.
			Reason: new(metav1.StatusReasonForbidden),
		})
	}
	meta := admissionMeta(fleet, g.name)
	objects := []Object{
		&registration.ValidatingAdmissionPolicy{TypeMeta: admissionKind("ValidatingAdmissionPolicy"), ObjectMeta: meta, Spec: spec},
		&registration.ValidatingAdmissionPolicyBinding{TypeMeta: admissionKind("ValidatingAdmissionPolicyBinding"), ObjectMeta: *meta.DeepCopy(),
			Spec: registration.ValidatingAdmissionPolicyBindingSpec{PolicyName: meta.Name, ValidationActions: actions[g.members[0].Mode]}},
	}
	list(objects[0], g.members...)
	listLike(objects[1], objects[0])
	return objects
}

package manifests

import (
	"cmp"

	registration "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// WebhookProbeGroup is the group whose dry runs policies pass on to the webhooks. A policy answers
// first, so nothing else could show whether the webhook behind it works. A dry run changes nothing.
const WebhookProbeGroup = "guardbee:webhook-probe"

const notAWebhookProbe = "!(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && '" + WebhookProbeGroup + "' in request.userInfo.groups)"

var actions = map[guardrail.Mode]registration.ValidationAction{
	guardrail.Deny:  registration.Deny,
	guardrail.Warn:  registration.Warn,
	guardrail.Audit: registration.Audit,
}

// Policy renders a guardrail's ValidatingAdmissionPolicy and binding, or nothing if it can be none.
func Policy(fleet *config.Fleet, g *engine.Program) []Object {
	if g.Logic().NotNative() != "" {
		return nil
	}
	objects := policyObjects(fleet, g)
	for _, object := range objects {
		list(object, g)
	}
	return objects
}

func policyObjects(fleet *config.Fleet, g *engine.Program) []Object {
	logic := g.Logic()
	native, _ := compiler.SplitAggregated(g.Match.Rules)
	spec := registration.ValidatingAdmissionPolicySpec{
		FailurePolicy: new(registration.Fail),
		MatchConstraints: &registration.MatchResources{
			// This field is owned as a whole, so a default left out is a conflict in server-side apply.
			NamespaceSelector: cmp.Or(g.Match.NamespaceSelector.LabelSelector(), &metav1.LabelSelector{}),
			ObjectSelector:    cmp.Or(g.Match.ObjectSelector.LabelSelector(), &metav1.LabelSelector{}),
			MatchPolicy:       new(registration.Equivalent),
		},
		MatchConditions:  []registration.MatchCondition{{Name: conditionName, Expression: compiler.Group{logic}.MightRefuse() + " && " + notAWebhookProbe}},
		AuditAnnotations: []registration.AuditAnnotation{{Key: review.OwnerKey, ValueExpression: compiler.Quote(review.OwnerValue)}},
	}
	if g.Name == config.ProtectionName {
		// Its namespaceSelector is an error wherever a namespace was finalized by force. Under Fail, what is
		// left there could never be deleted. None of this policy's expressions can fail.
		spec.FailurePolicy = new(registration.Ignore)
	}
	for _, rule := range apiRules(g.Match.Operations, native) {
		spec.MatchConstraints.ResourceRules = append(spec.MatchConstraints.ResourceRules, registration.NamedRuleWithOperations{RuleWithOperations: rule})
	}
	var variables compiler.Variables
	decision := logic.Decide(variables.Define, false)
	for _, variable := range variables.List {
		spec.Variables = append(spec.Variables, registration.Variable{Name: variable.Name, Expression: variable.Expression})
	}
	for _, refusal := range decision.Refusals {
		spec.Validations = append(spec.Validations, registration.Validation{
			Expression: "!(" + refusal.When + ")", MessageExpression: refusal.Message, Message: refusal.Fallback,
			// The default is Invalid, which Hive answers by deleting the object and creating it again.
			Reason: new(metav1.StatusReasonForbidden),
		})
	}
	meta := admissionMeta(fleet, g)
	return []Object{
		&registration.ValidatingAdmissionPolicy{TypeMeta: admissionKind("ValidatingAdmissionPolicy"), ObjectMeta: meta, Spec: spec},
		&registration.ValidatingAdmissionPolicyBinding{TypeMeta: admissionKind("ValidatingAdmissionPolicyBinding"), ObjectMeta: *meta.DeepCopy(),
			Spec: registration.ValidatingAdmissionPolicyBindingSpec{PolicyName: meta.Name, ValidationActions: []registration.ValidationAction{actions[g.Mode]}}},
	}
}

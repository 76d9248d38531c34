package manifests

import (
	registration "k8s.io/api/admissionregistration/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

const exceptionPrefix = "exception."

// ExceptionName is that of an exception's webhook configuration, ClusterRole and binding.
func ExceptionName(fleet *config.Fleet, id string) string {
	return fleet.Names.Prefix + exceptionPrefix + id
}

func marker(fleet *config.Fleet) compiler.Marker {
	return compiler.Marker{Namespace: fleet.Names.Namespace, Account: fleet.Names.Server, RolePrefix: ExceptionName(fleet, "")}
}

// Exception renders a valid exception. It changes none of a release's objects. The webhooks come first, so that the
// server is called before a policy lets anything pass.
func Exception(fleet *config.Fleet, id string, e config.Exception) []Object {
	return ExceptionAt(fleet, id, e, ServiceEndpoint(fleet))
}

// ExceptionAt is Exception for a server that is reached in another way.
func ExceptionAt(fleet *config.Fleet, id string, e config.Exception, endpoint Endpoint) []Object {
	g, _ := fleet.Guardrail(e.Guardrail) // The exception is valid.
	marked, name := compiler.Mark(fleet.Vocabulary, e.Covered()), ExceptionName(fleet, id)
	kinds := []string{compiler.AnyGuardrail}
	if !g.BuiltIn {
		kinds = append(kinds, compiler.OwnGuardrail)
	}
	rules := []rbacv1.PolicyRule{
		{Verbs: append([]string{g.Name}, kinds...), NonResourceURLs: marked.Paths()},
		{Verbs: []string{"list"}, APIGroups: []string{registration.GroupName}, Resources: []string{"validatingwebhookconfigurations"}},
	}
	objects := []Object{exceptionWebhooks(fleet, id, e, g, marked, endpoint)}
	if len(marked.Groups) > 0 {
		// A caller's name does not show whether it is in one of the groups, so policies must look further for everyone.
		rules = append(rules, rbacv1.PolicyRule{Verbs: kinds, NonResourceURLs: []string{compiler.UsersPath + "*"}})
		var members []rbacv1.Subject
		for _, group := range marked.Groups {
			members = append(members, rbacv1.Subject{APIGroup: rbacv1.GroupName, Kind: rbacv1.GroupKind, Name: group})
		}
		membership := []rbacv1.PolicyRule{{Verbs: []string{compiler.AnyGuardrail}, NonResourceURLs: []string{compiler.MemberPath}}}
		objects = append(objects, grant(name+".members", id, membership, members...)...)
	}
	return append(objects, grant(name, id, rules, rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: fleet.Names.Namespace, Name: fleet.Names.Server})...)
}

func grant(name, id string, rules []rbacv1.PolicyRule, subjects ...rbacv1.Subject) []Object {
	meta := metav1.ObjectMeta{Name: name, Labels: labels.Set{config.ExceptionKey: id}}
	return []Object{
		&rbacv1.ClusterRole{TypeMeta: rbacKind("ClusterRole"), ObjectMeta: meta, Rules: rules},
		&rbacv1.ClusterRoleBinding{TypeMeta: rbacKind("ClusterRoleBinding"), ObjectMeta: *meta.DeepCopy(), Subjects: subjects,
			RoleRef: rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: name}},
	}
}

// exceptionWebhooks holds the exception for the server to read. One webhook calls the server for all whom policies let
// pass, so that the exception ends on time also where the guardrail's own webhook is parked. Through the other, a dry
// run on the exception's ClusterRole asks the server whether it has the exception.
func exceptionWebhooks(fleet *config.Fleet, id string, e config.Exception, g *config.Guardrail, marked compiler.Marked, endpoint Endpoint) Object {
	name := exceptionPrefix + id
	meta := admissionMeta(fleet, name)
	meta.Labels[config.ExceptionKey] = id
	// It enforces no guardrail of its own.
	meta.Annotations = labels.Merge(endpoint.Annotations, labels.Set{config.ExceptionKey: e.Annotation(), GuardrailsAnnotation: ""})

	parts := group{members: g.Parts()}
	judge := parts.webhook(fleet, name, endpoint.ClientConfig(review.GroupPath+g.Name), parts.reach())
	judge.FailurePolicy = new(registration.Ignore)
	judge.MatchConditions = append(judge.MatchConditions, registration.MatchCondition{Name: "guardbee-excepted", Expression: marked.Condition()})

	confirm := *judge.DeepCopy()
	confirm.Name, confirm.ClientConfig = "confirm."+judge.Name, endpoint.ClientConfig(review.ExceptionPath+id)
	confirm.Rules = apiRules(guardrail.On(guardrail.Update), guardrail.Resources(rbacv1.GroupName, "clusterroles"))
	confirm.NamespaceSelector, confirm.ObjectSelector = nil, &metav1.LabelSelector{MatchLabels: labels.Set{config.ExceptionKey: id}}
	confirm.MatchConditions = []registration.MatchCondition{{Name: "guardbee-dry-run", Expression: "has(request.dryRun) && request.dryRun"}}

	configuration := &registration.ValidatingWebhookConfiguration{TypeMeta: admissionKind("ValidatingWebhookConfiguration"), ObjectMeta: meta,
		Webhooks: []registration.ValidatingWebhook{confirm}}
	if g.Kind == guardrail.Validating {
		configuration.Webhooks = append(configuration.Webhooks, judge)
	}
	return configuration
}

// ExceptionIn reads the exception that an object holds, unless the object is a stub.
func ExceptionIn(object metav1.Object) (summary config.ExceptionSummary, found bool) {
	e, found := config.ReadException(object)
	if !found || object.GetLabels()[InertLabel] != "" {
		return summary, false
	}
	return e.Summary(object.GetLabels()[config.ExceptionKey]), true
}

package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

func init() {
	register(guardrail.Guardrail{
		Name:        "namespace-validation",
		Description: "Managed namespaces may not be created, changed or deleted. Nobody may create com, io or in, or change a namespace's quota exemptions.",
		Placement:   classicWhere(),
		// OpenShift's API server writes a project's Namespace as itself, so projects are judged too.
		Match: matching(guardrail.On(guardrail.Create, guardrail.Update, guardrail.Delete),
			guardrail.Resources("", "namespaces", "namespaces/status", "namespaces/finalize"),
			guardrail.Resources("project.openshift.io", "projects", "projectrequests")),
		Exempt: []guardrail.Exemption{
			{Callers: guardrail.Callers{Classes: []string{hive, kubeadmin, operators}, Groups: []string{"cluster-admins"}}},
			{Callers: guardrail.Callers{Groups: []string{"layered-sre-cluster-admins"}}, Scope: guardrail.Scope{Names: []string{"redhat-*"}}},
		},
		Checks: []guardrail.Check{{
			Scope:   guardrail.Scope{Names: []string{guardrail.Managed}},
			Message: "SRE manages this namespace. Use a namespace of your own, or open a support case.",
		}, {
			Scope:   guardrail.Scope{Operations: guardrail.On(guardrail.Create), Names: topLevelDomains},
			Message: "a namespace named after a top-level domain would capture DNS lookups. Choose another name.",
		}, {
			Scope: guardrail.Scope{Operations: guardrail.On(guardrail.Create, guardrail.Update)},
			Changes: `['managed.openshift.io/storage-pv-quota-exempt', 'managed.openshift.io/service-lb-quota-exempt']
				.map(key, object.?metadata.?labels[?key] != oldObject.?metadata.?labels[?key], 'a change to the label ' + key)`,
			Message: "SRE grants quota exemptions. Leave the label as it is, or open a support case.",
		}},
		Examples: []guardrail.Example{{
			Name: "label a managed namespace", Expect: guardrail.Refused,
			OldObject: `{apiVersion: v1, kind: Namespace, metadata: {name: kube-public}}`,
			Patch:     relabel,
		}, {
			Name: "create the namespace com", Expect: guardrail.Refused,
			Object: `{apiVersion: v1, kind: Namespace, metadata: {name: com}}`,
		}, {
			Name: "exempt a namespace from a quota", Expect: guardrail.Refused,
			Object: `{apiVersion: v1, kind: Namespace, metadata: {name: guardbee-example, labels: {managed.openshift.io/storage-pv-quota-exempt: "true"}}}`,
		}, {
			Name: "create a namespace of your own", Expect: guardrail.Admitted,
			Object: `{apiVersion: v1, kind: Namespace, metadata: {name: guardbee-example}}`,
		}},
	})
}

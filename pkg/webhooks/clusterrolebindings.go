package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

const platformSubject = `s.?kind.orValue('') == 'ServiceAccount' && has(s.namespace) &&
	(s.namespace == 'kube-system' || s.namespace.startsWith('openshift-') && !(s.namespace in [
		'openshift-logging', 'openshift-user-workload-monitoring', 'openshift-operators',
		'openshift-backplane-managed-scripts', 'openshift-gitops']))`

var subjects = listAt("object", "subjects")

func platformMarks(object guardrail.CEL) guardrail.CEL {
	return "(" + mapAt(object, "metadata.labels") + `.filter(key,
		key in ['hive.openshift.io/managed', 'kubernetes.io/bootstrapping'] ||
		key == 'app.kubernetes.io/part-of' && ` + object + `.metadata.labels[key] == 'openshift-monitoring') + ` +
		mapAt(object, "metadata.annotations") + ".filter(key, key.startsWith('include.release.openshift.io/')))"
}

func mustGather(object guardrail.CEL) guardrail.CEL {
	return object + ".?metadata.?annotations[?'oc.openshift.io/command'].orValue('') == 'oc adm must-gather'"
}

const jobControllerBinding = `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: "system:controller:job-controller"},
	roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:controller:job-controller"},
	subjects: [{kind: ServiceAccount, namespace: kube-system, name: job-controller}]}`

func init() {
	register(guardrail.Guardrail{
		Name:        "clusterrolebindings-validation",
		Description: "A ClusterRoleBinding of a platform service account may not be deleted, or lose that account or its platform marks.",
		Match:       matching(guardrail.On(guardrail.Update, guardrail.Delete), guardrail.Resources("rbac.authorization.k8s.io", "clusterrolebindings")),
		Exempt: append(exempt(platform), guardrail.Exemption{
			Callers: guardrail.Callers{Users: []string{"cluster-admin"}},
			Scope:   guardrail.Scope{Operations: guardrail.On(guardrail.Delete)},
			When:    mustGather("oldObject"),
			Reason:  "oc adm must-gather removes its own binding.",
		}, guardrail.Exemption{
			Callers: anyServiceAccount,
			When:    "size(" + platformMarks("oldObject") + ") == 0",
			Reason:  "Third-party operators clean up their own bindings.",
		}),
		Checks: []guardrail.Check{{
			Keeps:   subjects + ".map(s, " + platformSubject + ", 'to unbind ' + s.namespace + ':' + s.name)",
			Message: "the platform needs this access. Change only the subjects that you added.",
		}, {
			Scope:    guardrail.Scope{Operations: guardrail.On(guardrail.Update)},
			Protects: subjects + ".exists(s, " + platformSubject + ")",
			Keeps:    platformMarks("object") + ".map(mark, 'to remove ' + mark)",
			Message:  "it marks a binding that the platform needs. Leave it in place.",
		}, {
			Scope:    guardrail.Scope{Operations: guardrail.On(guardrail.Update)},
			Protects: subjects + ".exists(s, " + platformSubject + ")",
			Changes:  mustGather("object") + " && !(" + mustGather("oldObject") + ") ? ['the must-gather annotation'] : []",
			Message:  "it would let a binding that the platform needs be deleted. Leave it off.",
		}},
		Examples: []guardrail.Example{{
			Name: "delete a controller's binding", Expect: guardrail.Refused,
			OldObject: jobControllerBinding,
		}, {
			Name: "drop a controller from its binding", Expect: guardrail.Refused,
			OldObject: jobControllerBinding,
			Patch:     `{subjects: []}`,
		}, {
			Name: "label a controller's binding", Expect: guardrail.Admitted,
			OldObject: jobControllerBinding,
			Patch:     relabel,
		}},
	})
}

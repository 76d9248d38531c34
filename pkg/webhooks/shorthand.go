package webhooks

import (
	"slices"
	"strings"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

func matching(operations []guardrail.Operation, rules ...[]guardrail.Rule) guardrail.Match {
	return guardrail.Match{Scope: guardrail.Scope{Operations: operations, Rules: slices.Concat(rules...)}}
}

func exempt(classes ...string) []guardrail.Exemption {
	return []guardrail.Exemption{{Callers: guardrail.Callers{Classes: classes}}}
}

func exemptServiceAccounts(accounts ...string) []guardrail.Exemption {
	return []guardrail.Exemption{{Callers: guardrail.Callers{ServiceAccounts: accounts}}}
}

func classicWhere(requirements ...guardrail.Requirement) guardrail.Placement {
	placement := guardrail.Placement{Clusters: []guardrail.Topology{guardrail.Classic}}
	if len(requirements) > 0 {
		placement.Selector = guardrail.Where(requirements...)
	}
	return placement
}

var hostedOnly = guardrail.Placement{Clusters: []guardrail.Topology{guardrail.Hosted}}

// spell puts each of some words in the place of a form's %s.
func spell(form, words string) []string {
	before, after, _ := strings.Cut(form, "%s")
	var spelt []string
	for word := range strings.FieldsSeq(words) {
		spelt = append(spelt, before+word+after)
	}
	return spelt
}

// listAt is the list at a dotted path, or an empty one if it is absent or null.
func listAt(object guardrail.CEL, path string) guardrail.CEL { return valueAt(object, path, "[]") }

// mapAt is the map at a dotted path, or an empty one if it is absent or null.
func mapAt(object guardrail.CEL, path string) guardrail.CEL { return valueAt(object, path, "{}") }

func valueAt(object guardrail.CEL, path string, empty guardrail.CEL) guardrail.CEL {
	optional := object + guardrail.CEL(".?"+strings.ReplaceAll(path, ".", ".?"))
	return "(" + optional + ".orValue(dyn(null)) == null ? " + empty + " : " + object + "." + guardrail.CEL(path) + ")"
}

// managedRoles are the label and taint keys of the nodes that SRE manages.
const managedRoles = `['node-role.kubernetes.io/master', 'node-role.kubernetes.io/control-plane', 'node-role.kubernetes.io/infra']`

// tolerations lists the wrong ones among the tolerations at a path. Each test sees one as `t`: the
// first if it has a key, the second if it has none and so tolerates every taint.
func tolerations(path string, keyed, keyless guardrail.CEL) guardrail.CEL {
	return listAt("object", path) + `.map(t,
		t.?key.orValue('') != '' ? ` + keyed + ` : t.?operator.orValue('') == 'Exists' && ` + keyless + `,
		'a toleration of ' + (t.?key.orValue('') == '' ? 'every taint' : t.key) + (t.?effect.orValue('') == '' ? '' : ':' + t.effect))`
}

// relabel is the smallest change that an example can make.
const relabel = `{metadata: {labels: {example.com/team: blue}}}`

// What the guardrails for HyperShift's own infrastructure share. They stop an administrator's slip,
// so SRE is not exempt from them.
const (
	clusterType        = "ext-hypershift.openshift.io/cluster-type"
	managementCluster  = "management-cluster"
	serviceCluster     = "service-cluster"
	klusterletWork     = "open-cluster-management-agent:klusterlet-work-sa"
	hypershiftOperator = "hypershift:operator"
	deleteThroughOCM   = "this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it."
)

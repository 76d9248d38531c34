package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

func hasManagedRole(node guardrail.CEL) guardrail.CEL {
	return managedRoles + ".exists(role, " + node + ".?metadata.?labels[?role].hasValue())"
}

func keepsRolesOf(node guardrail.CEL) guardrail.CEL {
	return mapAt(node, "metadata.labels") + `.all(key, !key.startsWith('node-role.kubernetes.io/') ||
		object.?metadata.?labels[?key] == oldObject.?metadata.?labels[?key])`
}

func init() {
	register(guardrail.Guardrail{
		Name:        "node-validation-osd",
		Description: "Nodes may not be deleted, and control-plane and infra nodes may not be created or changed.",
		Placement:   classicWhere(),
		Match:       matching(guardrail.On(guardrail.Create, guardrail.Update, guardrail.Delete), guardrail.Resources("", "nodes", "nodes/*")),
		Exempt:      exempt(platform),
		Checks: []guardrail.Check{{
			Scope: guardrail.Scope{Operations: guardrail.On(guardrail.Delete)},
			Exempt: []guardrail.Exemption{{
				Callers: anyServiceAccount,
				When:    "!" + hasManagedRole("oldObject"),
				Reason:  "Autoscalers remove worker nodes.",
			}},
			Message: "deleting a node leaves its machine behind. Scale its machine pool in OpenShift Cluster Manager.",
		}, {
			Scope:    guardrail.Scope{Operations: guardrail.On(guardrail.Create, guardrail.Update)},
			Protects: hasManagedRole("object"),
			Exempt: []guardrail.Exemption{{
				Callers: anyServiceAccount,
				Scope:   guardrail.Scope{Operations: guardrail.On(guardrail.Update)},
				When: `object.?spec.?unschedulable.orValue(false) == oldObject.?spec.?unschedulable.orValue(false) && ` +
					listAt("object", "spec.taints") + " == " + listAt("oldObject", "spec.taints") + " && " +
					keepsRolesOf("object") + " && " + keepsRolesOf("oldObject"),
				Reason: "Device operators label every node.",
			}},
			Message: "SRE manages control-plane and infra nodes. Use a worker node, or open a support case.",
		}},
		Examples: []guardrail.Example{{
			Name: "register a control-plane node", Expect: guardrail.Refused,
			Object: `{apiVersion: v1, kind: Node, metadata: {name: guardbee-example-new, labels: {node-role.kubernetes.io/master: ""}}}`,
		}, {
			Name: "cordon an infra node", Expect: guardrail.Refused,
			OldObject: `{apiVersion: v1, kind: Node, metadata: {name: guardbee-example-infra, labels: {node-role.kubernetes.io/infra: ""}}}`,
			Patch:     `{spec: {unschedulable: true}}`,
		}, {
			Name: "delete a worker", Expect: guardrail.Refused,
			OldObject: `{apiVersion: v1, kind: Node, metadata: {name: guardbee-example-worker, labels: {node-role.kubernetes.io/worker: ""}}}`,
		}, {
			Name: "register a worker", Expect: guardrail.Admitted,
			Object: `{apiVersion: v1, kind: Node, metadata: {name: guardbee-example-new, labels: {node-role.kubernetes.io/worker: ""}}}`,
		}, {
			Name: "label an infra node as a device operator", Expect: guardrail.Admitted,
			User:      "system:serviceaccount:devices:labeller",
			OldObject: `{apiVersion: v1, kind: Node, metadata: {name: guardbee-example-infra, labels: {node-role.kubernetes.io/infra: ""}}}`,
			Patch:     relabel,
		}},
	})
}

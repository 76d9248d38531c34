package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

func init() {
	register(guardrail.Guardrail{
		Name:        "scc-validation",
		Description: "The default SecurityContextConstraints may not be changed or deleted.",
		Match:       matching(guardrail.On(guardrail.Update, guardrail.Delete), guardrail.Resources("security.openshift.io", "securitycontextconstraints")),
		Exempt: append(exempt(hive), exemptServiceAccounts(
			"openshift-cluster-version:*",
			"openshift-kube-apiserver-operator:kube-apiserver-operator",
			"openshift-monitoring:cluster-monitoring-operator")...),
		Checks: []guardrail.Check{{
			Scope: guardrail.Scope{Names: []string{
				"anyuid", "hostaccess", "hostmount-anyuid", "hostnetwork", "hostnetwork-v2", "node-exporter",
				"nonroot", "nonroot-v2", "privileged", "restricted", "restricted-v2",
			}},
			Message: "platform pods and upgrades depend on the default constraints. Copy it under a new name, and change the copy.",
		}},
		Examples: []guardrail.Example{{
			Name: "change restricted-v2", Expect: guardrail.Refused,
			OldObject: `{apiVersion: security.openshift.io/v1, kind: SecurityContextConstraints, metadata: {name: restricted-v2},
				allowHostDirVolumePlugin: false, allowHostIPC: false, allowHostNetwork: false, allowHostPID: false,
				allowHostPorts: false, allowPrivilegedContainer: false, readOnlyRootFilesystem: false,
				allowedCapabilities: [], defaultAddCapabilities: [], requiredDropCapabilities: [], volumes: [], priority: 0}`,
			Patch: relabel,
		}, {
			Name: "delete one of your own", Expect: guardrail.Admitted,
			OldObject: `{apiVersion: security.openshift.io/v1, kind: SecurityContextConstraints, metadata: {name: guardbee-example},
				allowHostDirVolumePlugin: false, allowHostIPC: false, allowHostNetwork: false, allowHostPID: false,
				allowHostPorts: false, allowPrivilegedContainer: false, readOnlyRootFilesystem: false,
				allowedCapabilities: [], defaultAddCapabilities: [], requiredDropCapabilities: [], volumes: [], priority: 0}`,
		}},
	})
}

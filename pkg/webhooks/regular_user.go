package webhooks

import (
	"slices"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

func init() {
	register(guardrail.Guardrail{
		Name:        "regular-user-validation",
		Description: "The machines, upgrades, credentials and cluster-wide settings that SRE manages may not be changed.",
		Webhook:     guardrail.Webhook{Path: "/regularuser-validation"},
		Match:       matching(guardrail.Operations),
		Checks: []guardrail.Check{{
			Scope:   guardrail.Scope{Rules: guardrail.Resources("", "configmaps"), Namespaces: []string{"openshift-config"}, Names: []string{"user-ca-bundle"}},
			Exempt:  exempt(platform),
			Message: "SRE manages the cluster's trust bundle. Change it in OpenShift Cluster Manager.",
		}, {
			Scope: guardrail.Scope{Rules: slices.Concat(
				[]guardrail.Rule{{Resources: []string{"*/*"}, APIGroups: []string{
					"machine.openshift.io", "cloudcredential.openshift.io", "managed.openshift.io",
					"addons.managed.openshift.io", "cloudingress.managed.openshift.io", "ocmagent.managed.openshift.io",
					"splunkforwarder.managed.openshift.io", "upgrade.managed.openshift.io",
				}}},
				guardrail.Resources("autoscaling.openshift.io", "clusterautoscalers", "machineautoscalers"),
				guardrail.Resources("config.openshift.io", "schedulers", "apiservers", "proxies"),
				guardrail.Resources("operator.openshift.io", "kubeapiservers", "openshiftapiservers"),
				guardrail.Resources("network.openshift.io", "netnamespaces", "netnamespaces/*"),
			)},
			Exempt: append(exempt(platform), guardrail.Exemption{
				Callers: anyServiceAccount,
				Scope:   guardrail.Scope{Rules: guardrail.Resources("cloudcredential.openshift.io", "credentialsrequests/*")},
				Reason:  "Third-party operators request their own credentials.",
			}, guardrail.Exemption{
				Callers: customerAdmins,
				Scope:   guardrail.Scope{Rules: guardrail.Resources("managed.openshift.io", "customdomains/*")},
			}, guardrail.Exemption{
				Callers: customerAdmins,
				Scope: guardrail.Scope{
					Operations:  guardrail.On(guardrail.Create, guardrail.Update),
					Rules:       guardrail.Resources("network.openshift.io", "netnamespaces/*"),
					ExceptNames: append([]string{guardrail.Managed}, topLevelDomains...),
				},
			}),
			Message: "SRE manages this resource. Make the change in OpenShift Cluster Manager, or open a support case.",
		}, {
			Scope: guardrail.Scope{Rules: guardrail.Resources("config.openshift.io", "clusterversions", "clusterversions/status")},
			Exempt: []guardrail.Exemption{{Callers: guardrail.Callers{
				Classes:         []string{kubeadmin, systemUsers},
				ServiceAccounts: []string{"openshift-cluster-version:*", upgradeOperator},
			}}},
			Message: "SRE runs this cluster's upgrades. Schedule one in OpenShift Cluster Manager.",
		}, {
			Scope: guardrail.Scope{Rules: guardrail.Resources("machineconfiguration.openshift.io", "machineconfigs", "machineconfigpools")},
			Exempt: []guardrail.Exemption{{Callers: guardrail.Callers{
				Classes: []string{hive},
				Groups:  []string{"cluster-admins"},
				ServiceAccounts: []string{
					"openshift-machine-config-operator:*",
					"openshift-cluster-node-tuning-operator:cluster-node-tuning-operator",
					"openshift-sandboxed-containers-operator:default",
				},
			}}},
			Message: "this reconfigures and reboots nodes. Ask a member of cluster-admins to make the change.",
		}},
		Examples: []guardrail.Example{{
			Name: "change the ClusterVersion", Expect: guardrail.Refused,
			OldObject: `{apiVersion: config.openshift.io/v1, kind: ClusterVersion, metadata: {name: version}, spec: {clusterID: 00000000-0000-4000-8000-000000000000}}`,
			Patch:     relabel,
		}, {
			Name: "create a MachineConfig", Expect: guardrail.Refused,
			Object: `{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfig, metadata: {name: 99-guardbee-example}}`,
		}, {
			Name: "change the cluster-wide proxy", Expect: guardrail.Refused,
			OldObject: `{apiVersion: config.openshift.io/v1, kind: Proxy, metadata: {name: cluster}, spec: {}}`,
			Patch:     relabel,
		}, {
			Name: "delete the trust bundle", Expect: guardrail.Refused,
			OldObject: `{apiVersion: v1, kind: ConfigMap, metadata: {name: user-ca-bundle, namespace: openshift-config}}`,
		}, {
			Name: "create another ConfigMap beside it", Expect: guardrail.Admitted,
			Object: `{apiVersion: v1, kind: ConfigMap, metadata: {name: guardbee-example, namespace: openshift-config}}`,
		}},
	})
}

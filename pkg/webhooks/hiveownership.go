package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

func init() {
	register(guardrail.Guardrail{
		Name:        "hiveownership-validation",
		Description: "A ClusterResourceQuota that Hive manages may not be changed or deleted.",
		Placement:   classicWhere(),
		Match: guardrail.Match{
			Scope:          guardrail.Scope{Operations: guardrail.On(guardrail.Update, guardrail.Delete), Rules: guardrail.Resources("quota.openshift.io", "clusterresourcequotas")},
			ObjectSelector: guardrail.Where(guardrail.In("hive.openshift.io/managed", "true")),
		},
		Exempt: append(exempt(hive, kubeadmin), exemptServiceAccounts(garbageCollector)...),
		Checks: []guardrail.Check{{
			Message: "SRE manages this quota. Change your cluster's quota in OpenShift Cluster Manager.",
		}},
		Examples: []guardrail.Example{{
			Name: "take a managed quota away from Hive", Expect: guardrail.Refused,
			OldObject: `{apiVersion: quota.openshift.io/v1, kind: ClusterResourceQuota,
				metadata: {name: loadbalancer-quota, labels: {hive.openshift.io/managed: "true"}}, spec: {selector: {}, quota: {}}}`,
			Patch: `{metadata: {labels: {hive.openshift.io/managed: null}}}`,
		}, {
			Name: "delete a quota of your own", Expect: guardrail.Admitted,
			OldObject: `{apiVersion: quota.openshift.io/v1, kind: ClusterResourceQuota,
				metadata: {name: guardbee-example}, spec: {selector: {}, quota: {}}}`,
		}},
	})
}

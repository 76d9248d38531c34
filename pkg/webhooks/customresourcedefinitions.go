package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

func init() {
	register(guardrail.Guardrail{
		Name:        "customresourcedefinitions-validation",
		Description: "The CustomResourceDefinitions of the cluster's monitoring stack may not be created, changed or deleted.",
		Placement:   classicWhere(),
		Match:       matching(guardrail.On(guardrail.Create, guardrail.Update, guardrail.Delete), guardrail.Resources("apiextensions.k8s.io", "customresourcedefinitions")),
		Exempt:      exempt(hive, operators),
		Checks: []guardrail.Check{{
			Scope: guardrail.Scope{Names: spell("%s.monitoring.coreos.com", `alertmanagerconfigs alertmanagers podmonitors probes
				prometheusagents prometheuses prometheusrules scrapeconfigs servicemonitors thanosrulers`)},
			Message: "the cluster's own monitoring depends on this definition. Install your Prometheus operator without its CRDs.",
		}},
		Examples: []guardrail.Example{{
			Name: "change the ServiceMonitor definition", Expect: guardrail.Refused,
			OldObject: `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: servicemonitors.monitoring.coreos.com},
				spec: {group: monitoring.coreos.com, scope: Namespaced, names: {plural: servicemonitors, kind: ServiceMonitor},
					versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`,
			Patch: relabel,
		}, {
			Name: "define a resource of your own", Expect: guardrail.Admitted,
			Object: `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: examples.guardbee.example.com},
				spec: {group: guardbee.example.com, scope: Namespaced, names: {plural: examples, kind: Example},
					versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`,
		}},
	})
}

package config

import (
	"slices"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// ProtectionName is the name of the policy that guards guardbee itself.
const ProtectionName = "guardbee-protection"

// GuardrailLabel names the guardrail on each webhook configuration, policy and binding.
const GuardrailLabel = "guardbee.managed.openshift.io/guardrail"

// Protection is the guardrail that guards guardbee itself. It exists only as a policy, because
// webhooks never see webhook configurations.
func (f *Fleet) Protection() *engine.Program {
	exempt := []guardrail.Exemption{{Callers: guardrail.Callers{Classes: []string{guardrail.ClassPlatform}}}}
	for _, callers := range f.Native.Maintainers {
		exempt = append(exempt, guardrail.Exemption{Callers: callers})
	}
	return engine.New(guardrail.Guardrail{
		Name:        ProtectionName,
		Description: "The webhooks that enforce these guardrails, and the server behind them, may not be changed or deleted.",
		Match: guardrail.Match{
			Scope: guardrail.Scope{Operations: guardrail.On(guardrail.Create, guardrail.Update, guardrail.Delete)},
			// This spares every other namespace the cost. Objects outside namespaces always match.
			NamespaceSelector: guardrail.Where(guardrail.In("kubernetes.io/metadata.name", f.Names.Namespace)),
		},
		Exempt: exempt,
		Checks: []guardrail.Check{{
			Scope: guardrail.Scope{
				Operations: guardrail.On(guardrail.Update, guardrail.Delete),
				Rules:      guardrail.Resources("admissionregistration.k8s.io", "validatingwebhookconfigurations", "mutatingwebhookconfigurations"),
			},
			Protects: "object.?metadata.?labels[?'" + GuardrailLabel + "'].hasValue()",
			Message:  "this webhook enforces one of SRE's guardrails. If the guardrail is in your way, open a support case.",
		}, {
			Scope: guardrail.Scope{Namespaces: []string{f.Names.Namespace}, Rules: slices.Concat(
				// A status subresource can change labels and annotations. Evictions stay open, for drains.
				guardrail.Resources("", "namespaces", "namespaces/*", "configmaps", "secrets", "serviceaccounts", "services", "services/status", "endpoints",
					"pods", "pods/status", "pods/ephemeralcontainers", "pods/resize", "resourcequotas", "limitranges"),
				guardrail.Resources("apps", "daemonsets", "daemonsets/*", "deployments", "deployments/*", "replicasets", "replicasets/*"),
				guardrail.Resources("discovery.k8s.io", "endpointslices"),
				guardrail.Resources("networking.k8s.io", "networkpolicies"),
			)},
			Message: "this namespace runs the server that enforces SRE's guardrails. If one is in your way, open a support case.",
		}},
	}, f.Vocabulary)
}

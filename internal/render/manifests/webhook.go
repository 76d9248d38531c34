package manifests

import (
	"slices"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// conditionName is that of the match condition which holds none of an author's CEL.
const conditionName = "guardbee-must-judge"

// FindsCondition names the match condition by which a webhook is called only for what it would refuse.
const FindsCondition = "guardbee-finds-something"

// someNamespaces is in the name of a webhook or a policy that a selector keeps to the namespaces which its guardrails name.
const someNamespaces = "some-namespaces"

// DeploymentConfigsPrefix begins the name of a webhook that warns about the pod templates of DeploymentConfigs.
const DeploymentConfigsPrefix = "deploymentconfigs."

// ParkedLabel is in the objectSelector of a webhook whose work a policy does, as a label that must both
// be there and not be. Removing the webhook would lose its CA bundle, which it needs if the policy goes.
const ParkedLabel = "guardbee.managed.openshift.io/parked"

// webhooks renders the group's webhooks. Behind policies they are the same as without, only narrower.
func (g group) webhooks(fleet *config.Fleet, endpoint Endpoint, enforcement config.Enforcement) (webhooks []registration.ValidatingWebhook) {
	anywhere, inNamespaces := g.reach().split()
	for i, reached := range []reach{anywhere, inNamespaces} {
		if len(reached) == 0 {
			continue
		}
		called := g.only(func(member *engine.Program) bool {
			return slices.ContainsFunc(reached, func(scope guardrail.Scope) bool { return overlap(scope.Rules, member.Match.Rules) })
		})
		name := g.name
		if i == 1 && (!g.builtIn || len(anywhere) > 0) {
			name = someNamespaces + "." + name
		}
		w := called.webhook(fleet, name, endpoint.ClientConfig(called.path()), reached)
		if i == 1 {
			w.NamespaceSelector = reached.narrow(g.members[0].Match.NamespaceSelector).LabelSelector()
		}
		if g.mutates() {
			if enforcement != config.WebhookOnly && !g.builtIn {
				w.MatchConditions[0].Expression = called.logics().MightChange(tree.OldestWithPolicies).String()
			}
			webhooks = append(webhooks, w)
			continue
		}
		// An error in a webhook's condition admits. So an author's CEL goes there only behind a policy, which
		// that error has made refuse, or for a built-in guardrail that admits anyway. A built-in guardrail that
		// fails closed refuses on an error too, and without the condition would refuse everything while there is no server.
		if first := g.members[0]; g.builtIn && (first.Mode != guardrail.Deny || failurePolicy(first) == registration.Fail) {
			if finding := g.logics().MightFind(); tree.CheckCondition(tree.OldestWithConditions, finding.String()) == nil {
				if first.Mode != guardrail.Deny {
					w.MatchConditions = nil // The API server evaluates every condition, and this one implies the other.
				}
				callOnlyIf(&w, FindsCondition, finding)
			}
		}
		if g.native && enforcement != config.WebhookOnly {
			needed := called.logics().LeftToServer()
			if failsClosed := *w.FailurePolicy == registration.Fail; enforcement == config.WebhookAndNative {
				// Under Fail, a rule that cannot be evaluated would deny here in spite of an exception.
				if needed = called.logics().Backstop(failsClosed); failsClosed && g.builtIn {
					needed = tree.And(needed, tree.Not(marker(fleet).Grants(g.name)))
				} else if failsClosed {
					needed = tree.Or(needed, marker(fleet).Grants(compiler.OwnGuardrail))
				}
			}
			// The API server evaluates every condition, and this one implies the others. Hive applies those of a
			// webhook that fails closed with the object, so taking them away would rewrite it at each re-apply.
			if *w.FailurePolicy == registration.Ignore {
				w.MatchConditions = nil
			}
			callOnlyIf(&w, "guardbee-needs-the-server", needed)
		}
		webhooks = append(webhooks, w)
	}
	return append(webhooks, g.forDeploymentConfigs(fleet, endpoint, enforcement)...)
}

// forDeploymentConfigs takes, behind policies, the one workload that they may not see. Left to the group's own
// webhook, that would keep it from being parked, and the API server would convert every pod for it.
func (g group) forDeploymentConfigs(fleet *config.Fleet, endpoint Endpoint, enforcement config.Enforcement) []registration.ValidatingWebhook {
	g = g.only(func(member *engine.Program) bool {
		_, aggregated := compiler.SplitAggregated(member.Match.Rules)
		return g.native && member.Logic().OfTemplates && len(aggregated) > 0
	})
	if len(g.members) == 0 {
		return nil
	}
	_, aggregated := compiler.SplitAggregated(compiler.Workloads)
	w := g.webhook(fleet, DeploymentConfigsPrefix+g.name, endpoint.ClientConfig(g.path()), reach{{Operations: g.members[0].Match.Operations, Rules: aggregated}})
	if enforcement == config.WebhookOnly {
		callOnlyIf(&w, "", tree.False)
	}
	return []registration.ValidatingWebhook{w}
}

// counter is the webhook through which the server counts and logs the violations of a group's warn and
// audit guardrails. The API server counts only by policy.
func (g group) counter(fleet *config.Fleet, endpoint Endpoint) []registration.ValidatingWebhook {
	w := g.webhook(fleet, "count."+g.name, endpoint.ClientConfig(g.listedAt(review.CountPath)), g.reach().native())
	if finding := g.logics().WouldRefuse().String(); len(finding) <= compiler.MaxCondition {
		w.MatchConditions[0].Expression = finding
	}
	return []registration.ValidatingWebhook{w}
}

// path lists the guardrails, so that a server of another revision judges those that it has, and no call
// fails. A built-in guardrail keeps its own path, unless a server that lacked it could cause a denial.
func (g group) path() string {
	if first := g.members[0]; g.builtIn && (failurePolicy(first) == registration.Ignore || slices.Contains(onEveryServer, first.Name)) {
		return first.Webhook.Path
	} else if g.mutates() {
		return g.listedAt(review.MutatePath)
	}
	return g.listedAt(review.GroupPath)
}

// onEveryServer are the guardrails with failurePolicy Fail that every release has served.
var onEveryServer = []string{"imagecontentpolicies-validation"}

func (g group) listedAt(prefix string) string {
	var names []string
	for _, member := range g.members {
		names = append(names, member.Name)
	}
	return prefix + strings.Join(slices.Compact(names), "/")
}

// webhook spells out the fields that the API server would default, so that applying it again changes nothing.
func (g group) webhook(fleet *config.Fleet, name string, client registration.WebhookClientConfig, reached reach) registration.ValidatingWebhook {
	var timeout int32
	for _, member := range g.members {
		timeout = max(timeout, member.Webhook.TimeoutSeconds)
	}
	return registration.ValidatingWebhook{
		Name:                    name + "." + fleet.Names.Domain,
		ClientConfig:            client,
		Rules:                   reached.webhookRules(),
		NamespaceSelector:       g.members[0].Match.NamespaceSelector.LabelSelector(),
		ObjectSelector:          g.objectSelector().LabelSelector(),
		MatchConditions:         []registration.MatchCondition{{Name: conditionName, Expression: g.logics().MightRefuse().String()}},
		MatchPolicy:             new(registration.Equivalent),
		FailurePolicy:           new(failurePolicy(g.members[0])),
		SideEffects:             new(registration.SideEffectClassNone),
		TimeoutSeconds:          &timeout,
		AdmissionReviewVersions: []string{"v1"},
	}
}

func callOnlyIf(w *registration.ValidatingWebhook, name string, condition *tree.Node) {
	if condition != tree.False {
		w.MatchConditions = append(w.MatchConditions, registration.MatchCondition{Name: name, Expression: condition.String()})
		return
	}
	// Even the condition false would have the API server convert the object.
	if w.ObjectSelector == nil {
		w.ObjectSelector = &metav1.LabelSelector{}
	}
	w.ObjectSelector.MatchExpressions = append(w.ObjectSelector.MatchExpressions,
		metav1.LabelSelectorRequirement{Key: ParkedLabel, Operator: metav1.LabelSelectorOpExists},
		metav1.LabelSelectorRequirement{Key: ParkedLabel, Operator: metav1.LabelSelectorOpDoesNotExist})
}

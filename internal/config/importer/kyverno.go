package importer

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

const (
	kyvernoGroup    = "kyverno.io"
	kyvernoCELGroup = "policies.kyverno.io"
)

type validatingPolicySpec struct {
	logic
	MatchConstraints  *admissionregistrationv1.MatchResources    `json:"matchConstraints"`
	FailurePolicy     *admissionregistrationv1.FailurePolicyType `json:"failurePolicy"`
	ValidationActions []admissionregistrationv1.ValidationAction `json:"validationActions"`
	Autogen           struct {
		PodControllers struct {
			Controllers *[]string `json:"controllers"`
		} `json:"podControllers"`
		ValidatingAdmissionPolicy json.RawMessage `json:"validatingAdmissionPolicy"`
	} `json:"autogen"`
	Evaluation struct {
		Mode      string `json:"mode"`
		Admission struct {
			Enabled *bool `json:"enabled"`
		} `json:"admission"`
		Background json.RawMessage `json:"background"`
	} `json:"evaluation"`
	WebhookConfiguration struct {
		TimeoutSeconds int32 `json:"timeoutSeconds"`
	} `json:"webhookConfiguration"`
}

var (
	callerAccount = regexp.MustCompile(`\b(user\.)?parseServiceAccount\(\s*request\.userInfo\.username\s*\)`)
	// accountOfCaller gives what Kyverno's function does.
	accountOfCaller = `[request.userInfo.username.split(':')].map(p,
  size(p) == 4 && p[0] == 'system' && p[1] == 'serviceaccount' ?
    {'Namespace': p[2], 'Name': p[3]} : {'Namespace': '', 'Name': ''})[0]`
)

func (im *importer) validatingPolicy(p *Policy, d *document, exceptions []*exception) ([]rule, error) {
	var spec validatingPolicySpec
	err := decodeStrictly(d.Spec, &spec)
	if err != nil {
		return nil, err
	} else if mode := spec.Evaluation.Mode; mode != "" && mode != "Kubernetes" {
		return nil, errors.New("it judges " + mode + " payloads, and not admission requests")
	}
	r := rule{logic: spec.logic, name: d.Metadata.Name, sources: []*document{d}, ignoresErrors: ignoresErrors(spec.FailurePolicy), mode: guardrail.Deny}
	if len(spec.ValidationActions) > 0 {
		if r.mode, err = modeOf(spec.ValidationActions); err != nil {
			return nil, err
		}
	}
	r.logic = r.replacing(callerAccount, "variables."+r.freeName("callerAccount"))
	r.logic, _ = r.defining("callerAccount", accountOfCaller)
	if err := im.constrain(&r, spec.MatchConstraints); err != nil {
		return nil, err
	}
	r.onlyScans(spec.Evaluation.Admission.Enabled)
	if onlyPods(spec.MatchConstraints) {
		r.autogen(spec.Autogen.PodControllers.Controllers)
	}
	if err := r.inOwnNamespace(d, "NamespacedValidatingPolicy"); err != nil {
		return nil, err
	}
	im.except(p, &r, exceptions)
	return []rule{r}, nil
}

// onlyPods is true of the constraints that Kyverno extends to controllers.
func onlyPods(match *admissionregistrationv1.MatchResources) bool {
	first := match.ResourceRules[0]
	return len(match.ResourceRules) == 1 && len(match.ExcludeResourceRules)+len(first.ResourceNames) == 0 && selectorOf(match.ObjectSelector) == nil &&
		slices.Equal(first.APIGroups, []string{""}) && slices.Equal(first.APIVersions, []string{"v1"}) && slices.Equal(first.Resources, []string{"pods"})
}

// onlyScans handles a policy that Kyverno applies only to stored objects.
func (r *rule) onlyScans(admission *bool) {
	if admission != nil && !*admission {
		r.mode = guardrail.Audit
		r.notes = append(r.notes, "Kyverno applies it only in background scans, so its mode is audit; `guardbee audit` scans a cluster")
	}
}

func (r *rule) inOwnNamespace(d *document, namespacedKind string) error {
	if d.Kind != namespacedKind {
		return nil
	} else if d.Metadata.Namespace == "" {
		return errors.New("it applies in its own namespace, and has no metadata.namespace")
	}
	r.selections = narrowed(r.selections, inNamespaces(d.Metadata.Namespace))
	return nil
}

// autogen takes the controllers to which Kyverno would extend a pod rule, as kinds or as resources. Nil means all.
func (r *rule) autogen(listed *[]string) {
	r.templates = templatesJudged
	if listed == nil || slices.Contains(*listed, "all") {
		return
	}
	var left []string
	for _, rule := range controllers {
		for _, resource := range rule.Resources {
			if !slices.ContainsFunc(*listed, func(name string) bool {
				return strings.TrimSuffix(strings.ToLower(strings.TrimSpace(name)), "s")+"s" == resource
			}) {
				left = append(left, resource)
			}
		}
	}
	if len(left) == len(controllers[0].Resources)+len(controllers[1].Resources) {
		r.templates = templatesIgnored
	} else if len(left) > 0 {
		r.notes = append(r.notes, "Kyverno leaves alone the pod templates of "+strings.Join(left, " and ")+", but the guardrail judges those too")
	}
}

package syncset

import (
	"reflect"
	"slices"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/judge/review"
)

// Webhook is one entry of a webhook configuration. A mutating one has all the fields of a validating one.
type Webhook struct{ registration.MutatingWebhook }

// WebhooksOf lists a configuration's webhooks.
func WebhooksOf(configuration Resource) []Webhook {
	var decoded struct {
		Webhooks []Webhook `json:"webhooks"`
	}
	_ = input.JSON.Unmarshal(configuration.Raw, &decoded) // A cluster would refuse one that does not decode.
	return decoded.Webhooks
}

// WithWebhooks is a configuration with other webhooks.
func WithWebhooks(configuration Resource, webhooks []Webhook) Resource {
	body := decode(configuration).Object
	body["webhooks"] = webhooks
	// Decoding again sorts the keys.
	return Resource{Raw: compactJSON(decode(Resource{Raw: compactJSON(body)}).Object)}
}

// FailsClosed reports whether a failed call refuses the request.
func (w Webhook) FailsClosed() bool {
	return w.FailurePolicy == nil || *w.FailurePolicy == registration.Fail
}

// Guardrails are those that the server judges by when it is called. A built-in guardrail's own path serves as its name.
func (w Webhook) Guardrails() []string {
	service := w.ClientConfig.Service
	if service == nil || service.Path == nil {
		return nil
	}
	if list, shared := strings.CutPrefix(*service.Path, review.GroupPath); shared {
		return strings.Split(list, "/")
	}
	return []string{*service.Path}
}

// StillJudging is a webhook that also takes the requests of its old version, for some of that one's guardrails.
// It leaves all narrowing to the server, and so it fails open.
func (w Webhook) StillJudging(guardrails []string, old Webhook) Webhook {
	wide := Webhook{*w.DeepCopy()}
	for _, name := range guardrails {
		if !slices.Contains(w.Guardrails(), name) {
			*wide.ClientConfig.Service.Path += "/" + name
		}
	}
	wide.Rules = slices.Concat(w.Rules, old.Rules)
	wide.FailurePolicy, wide.MatchConditions, wide.ObjectSelector = new(registration.Ignore), nil, nil
	if selector := wide.NamespaceSelector; selector != nil && old.NamespaceSelector != nil {
		selector.MatchExpressions = slices.DeleteFunc(selector.MatchExpressions, func(r metav1.LabelSelectorRequirement) bool {
			return !slices.ContainsFunc(old.NamespaceSelector.MatchExpressions, func(other metav1.LabelSelectorRequirement) bool { return reflect.DeepEqual(r, other) })
		})
	}
	return wide
}

// WithoutNarrowing is a set whose patches take away one webhook's match conditions and objectSelector.
func WithoutNarrowing(set Set, configuration Ref, webhook string) Set {
	set.Spec.Patches = slices.Clone(set.Spec.Patches)
	for i, p := range set.Spec.Patches {
		body := decode(Resource{Raw: []byte(p.Patch)}).Object
		entries, _ := body["webhooks"].([]any)
		j := slices.IndexFunc(entries, func(entry any) bool { named, _ := entry.(fields); return named["name"] == webhook })
		if j >= 0 && NewRef(p.APIVersion, p.Kind, p.Namespace, p.Name) == configuration {
			entries[j] = fields{"name": webhook, "matchConditions": nil, "objectSelector": replacing(nil)}
			set.Spec.Patches[i].Patch = patchText(body)
		}
	}
	return set
}

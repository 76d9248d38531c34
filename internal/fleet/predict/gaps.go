package predict

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Gap is a moment, on each cluster as it takes a change, in which some guardrails give wrong answers. A new webhook
// cannot be called until its CA bundle has been injected, and an API server takes up to a second to load a policy.
type Gap struct {
	Guardrails []string `json:"guardrails"`
	Cause      string   `json:"cause"`
	Remedy     string   `json:"remedy"`
	Tally
}

const (
	copyRemedy   = "Add the changed guardrail under a new name in one release, and remove the old one in the next."
	warnRemedy   = "Roll the guardrail out in warn mode first, which adds its webhook, and then change the mode."
	layoutRemedy = "Use `guardbee fleet rollout`, or `render syncset --previous`, which keep the old webhooks until the new ones work."
	nameRemedy   = "If only the placement's selector or versions change, give it the name that it has now: `placement: {name: %q, ...}`. Otherwise: " + copyRemedy
)

// webhook is one entry of a configuration.
type webhook struct {
	// id differs whenever a cluster must start anew: with the configuration, the entry's name, or the Service.
	id, name   string
	guardrails []string
	parked     bool
	// refusesBlindly is true if, while the webhook cannot be called, it refuses requests that the server would admit.
	refusesBlindly bool
}

func webhooksOf(configuration manifests.Object, from *Object) (webhooks []webhook) {
	// A mutating configuration has all the fields of a validating one.
	var read registration.MutatingWebhookConfiguration
	fields, _ := manifests.Fields(configuration) // It has just been decoded.
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &read)
	for _, entry := range read.Webhooks {
		service := cmp.Or(entry.ClientConfig.Service, &registration.ServiceReference{})
		w := webhook{id: fmt.Sprint(from.Ref, " ", entry.Name, " ", service.Namespace, " ", service.Name), name: entry.Name}
		path, own := *cmp.Or(service.Path, new("")), strings.Split(entry.Name, ".")
		for _, g := range from.guardrails {
			listed, shared := strings.CutPrefix(path, review.GroupPath)
			if !shared {
				listed, shared = strings.CutPrefix(path, review.MutatePath)
			}
			if g.inferred || shared && strings.Contains("/"+listed+"/", "/"+g.name+"/") || !shared && slices.Contains(own, g.name) && !strings.HasPrefix(path, review.CountPath) {
				w.guardrails = append(w.guardrails, g.name)
			}
		}
		w.parked = entry.ObjectSelector != nil && slices.ContainsFunc(entry.ObjectSelector.MatchExpressions,
			func(r metav1.LabelSelectorRequirement) bool { return r.Key == manifests.ParkedLabel })
		w.refusesBlindly = !w.parked && *cmp.Or(entry.FailurePolicy, new(registration.Fail)) == registration.Fail &&
			!slices.ContainsFunc(entry.MatchConditions, func(c registration.MatchCondition) bool { return c.Name == manifests.FindsCondition })
		webhooks = append(webhooks, w)
	}
	return webhooks
}

// cover is what enforces each guardrail on one cluster.
type cover struct {
	// by has the policies and webhooks of each guardrail's checks, and mutating those of its mutations.
	by, mutating map[string][]string
	// placements has the ID of the placement of each of the fleet's own guardrails.
	placements map[string]string
	webhooks   map[string]webhook
}

func (e editor) coverOf(sets Sets) cover {
	c, versions := cover{map[string][]string{}, map[string][]string{}, map[string]string{}, map[string]webhook{}}, slices.Collect(maps.Values(sets.versions()))
	for _, kept := range sets.kept() {
		versions = append(versions, version{Object: kept, sum: kept.content})
	}
	for _, v := range versions {
		by := c.by
		if strings.HasPrefix(v.Kind, "Mutating") {
			by = c.mutating
		}
		switch {
		case strings.HasSuffix(v.Kind, "AdmissionPolicy"):
			for _, g := range v.guardrails {
				by[g.name] = append(by[g.name], v.String())
			}
		case v.IsWebhooks():
			_, placement, _ := strings.Cut(v.Name, manifests.OwnBundle+"-")
			for _, w := range e.resolve(v).webhooks {
				c.webhooks[w.id] = w
				for _, name := range w.guardrails {
					if c.placements[name] = placement; !w.parked {
						by[name] = append(by[name], w.id)
					}
				}
			}
		}
	}
	return c
}

// moves is true if none of the policies and webhooks that did some work goes on doing it.
func moves(old, next []string) bool {
	return len(old) > 0 && len(next) > 0 && !slices.ContainsFunc(old, func(id string) bool { return slices.Contains(next, id) })
}

// gaps finds those of one class of clusters, which has a server before and after: the guardrails, by cause and remedy.
func (e editor) gaps(was, will Sets, before, after map[string]Enforced) map[[2]string][]string {
	old, next, found := e.coverOf(was), e.coverOf(will), map[[2]string][]string{}
	changesLayout := was.hasOlderServer() != will.hasOlderServer()
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if before[name].Mode != guardrail.Deny || after[name].Mode != guardrail.Deny ||
			!moves(old.by[name], next.by[name]) && !moves(old.mutating[name], next.mutating[name]) {
			continue
		}
		from, to, remedy := old.placements[name], next.placements[name], copyRemedy
		if changesLayout {
			remedy = layoutRemedy
		} else if from != "" && from != to {
			remedy = fmt.Sprintf(nameRemedy, from)
		}
		key := [2]string{"is not enforced for a moment, as it moves to another webhook or policy", remedy}
		found[key] = append(found[key], name)
	}
	for id, w := range next.webhooks {
		if _, existed := old.webhooks[id]; !existed && w.refusesBlindly {
			key := [2]string{"refuses every request that its webhook is called for, until that new webhook has its CA bundle", warnRemedy}
			if changesLayout {
				key[1] = layoutRemedy
			}
			found[key] = append(found[key], w.guardrails...)
		}
	}
	return found
}

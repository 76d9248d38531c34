package predict

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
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
	parkedRemedy = "Take these clusters out of native.onlyWhere first, so that the webhook enforces meanwhile, and put them back afterwards." + inAnUpgrade
	partsRemedy  = "Set native.enabled to false first, so that the webhook alone enforces meanwhile, and set it back afterwards." + inAnUpgrade
	inAnUpgrade  = " If you are upgrading guardbee, take that first step with the old one."
	nameRemedy   = "If only the placement's selector or versions change, give it the name that it has now: `placement: {name: %q, ...}`. Otherwise: " + copyRemedy
)

// webhook is one entry of a configuration.
type webhook struct {
	// id differs whenever a cluster must start anew: with the configuration, the entry's name, or the Service.
	id, name   string
	guardrails []string
	parked     bool
	// narrowing is the configuration's name, with the entry's match conditions and selectors.
	narrowing string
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
		narrowing, _ := json.Marshal([]any{entry.MatchConditions, entry.NamespaceSelector, entry.ObjectSelector}) // API objects always encode.
		w.narrowing = from.String() + string(narrowing)
		w.parked = entry.ObjectSelector != nil && slices.ContainsFunc(entry.ObjectSelector.MatchExpressions,
			func(r metav1.LabelSelectorRequirement) bool { return r.Key == manifests.ParkedLabel })
		w.refusesBlindly = !w.parked && *cmp.Or(entry.FailurePolicy, new(registration.Fail)) == registration.Fail &&
			!slices.ContainsFunc(entry.MatchConditions, func(c registration.MatchCondition) bool { return c.Name == manifests.FindsCondition })
		webhooks = append(webhooks, w)
	}
	return webhooks
}

// cover is what enforces each guardrail's checks on one cluster, or else its mutations.
type cover struct {
	// policies and listedBy have each guardrail's policies, and the IDs of the webhooks that list it.
	policies, listedBy map[string][]string
	// placements has the ID of the placement of each of the fleet's own guardrails.
	placements map[string]string
	webhooks   map[string]webhook
	nativeOnly bool
}

func (e editor) coverOf(sets Sets, mutating bool) cover {
	c := cover{map[string][]string{}, map[string][]string{}, map[string]string{}, map[string]webhook{},
		!mutating && slices.ContainsFunc(sets, func(set *Set) bool { return set.nativeOnly })}
	versions := slices.Collect(maps.Values(sets.versions()))
	for _, kept := range sets.kept() {
		versions = append(versions, version{Object: kept, sum: kept.content})
	}
	for _, v := range versions {
		switch {
		case strings.HasPrefix(v.Kind, "Mutating") != mutating:
		case strings.HasSuffix(v.Kind, "AdmissionPolicy"):
			for _, g := range v.guardrails {
				c.policies[g.name] = append(c.policies[g.name], v.String())
			}
		case v.IsWebhooks():
			_, placement, _ := strings.Cut(v.Name, manifests.OwnBundle+"-")
			for _, w := range e.resolve(v).webhooks {
				c.webhooks[w.id] = w
				for _, name := range w.guardrails {
					// That webhook only warns about one kind of workload.
					if c.placements[name] = placement; !strings.HasPrefix(w.name, manifests.DeploymentConfigsPrefix) {
						c.listedBy[name] = append(c.listedBy[name], w.id)
					}
				}
			}
		}
	}
	return c
}

// called is the webhooks that enforce a guardrail. On a native-only cluster, one that stands behind a policy is called
// at most for what the policy cannot judge.
func (c cover) called(name string) []string {
	if c.nativeOnly && len(c.policies[name]) > 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.listedBy[name]), func(id string) bool { return c.webhooks[id].parked })
}

// lapses reports whether nothing that enforces a guardrail now goes on doing so throughout a change.
//
// One write moves a guardrail between two webhooks of a configuration, but their match conditions follow in a patch. So
// the move is seamless only to a webhook that is there already, and is called for the same requests.
func (c cover) lapses(name string, next cover) bool {
	for _, from := range c.called(name) {
		if slices.ContainsFunc(next.called(name), func(to string) bool { return c.webhooks[to].narrowing == c.webhooks[from].narrowing }) {
			return false
		}
	}
	return c.enforces(name) && next.enforces(name) && !shareOne(c.policies[name], next.policies[name])
}

func (c cover) enforces(name string) bool { return len(c.called(name))+len(c.policies[name]) > 0 }

// wayRound says how to avoid a guardrail's lapse.
func (c cover) wayRound(name string, next cover) string {
	from, keepsAPolicy := c.placements[name], len(c.policies[name]) > 0 && len(next.policies[name]) > 0
	switch {
	case from != "" && from != next.placements[name]:
		return fmt.Sprintf(nameRemedy, from)
	case keepsAPolicy && shareOne(c.listedBy[name], next.listedBy[name]):
		return parkedRemedy
	case keepsAPolicy && slices.ContainsFunc(c.listedBy[name], func(id string) bool { return furtherPart.MatchString(c.webhooks[id].name) }):
		return partsRemedy
	}
	return copyRemedy
}

// furtherPart is in the names of the webhooks into which the second release cut a long one.
var furtherPart = regexp.MustCompile(`\.part\d+\.`)

func shareOne(a, b []string) bool {
	return slices.ContainsFunc(a, func(id string) bool { return slices.Contains(b, id) })
}

// gaps finds those of one class of clusters, which has a server before and after: the guardrails, by cause and remedy.
func (e editor) gaps(was, will Sets, before, after map[string]Enforced) map[[2]string][]string {
	found, changesLayout := map[[2]string][]string{}, was.hasOlderServer() != will.hasOlderServer()
	for _, mutating := range []bool{false, true} {
		findGaps(found, e.coverOf(was, mutating), e.coverOf(will, mutating), before, after, changesLayout)
	}
	return found
}

func findGaps(found map[[2]string][]string, old, next cover, before, after map[string]Enforced, changesLayout bool) {
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if before[name].Mode != guardrail.Deny || after[name].Mode != guardrail.Deny || !old.lapses(name, next) {
			continue
		}
		remedy := old.wayRound(name, next)
		if changesLayout {
			remedy = layoutRemedy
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
}

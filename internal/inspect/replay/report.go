package replay

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Report is what the logs showed.
type Report struct {
	// Requests counts each once, whatever its stages. Writes are those that admission is asked about.
	Requests int `json:"requests"`
	Writes   int `json:"writes"`
	// FailedAnyway counts the writes that a guardrail matches, but that failed before admission.
	FailedAnyway int `json:"failedAnyway"`
	// Refused counts the writes that fail a check or an evaluation, in any mode. With a baseline, it counts
	// only those whose outcome has become more severe. Undecided counts the others that might be refused.
	Refused   int `json:"refused"`
	Undecided int `json:"undecided"`
	// SkippedLines are not complete events, or are longer than MaxLine.
	SkippedLines int `json:"tornLines"`
	// Truncated names the gzip files that end too soon.
	Truncated []string `json:"truncated,omitempty"`
	// Groups have the most severe first, and then the largest.
	Groups []Group `json:"groups"`
}

// Group is the requests of one caller that one guardrail treats alike.
type Group struct {
	Guardrail string  `json:"guardrail"`
	Outcome   Outcome `json:"outcome"`
	// Baseline is the outcome under the baseline, if there is one.
	Baseline  *Outcome            `json:"baseline,omitempty"`
	User      string              `json:"user"`
	Operation guardrail.Operation `json:"operation"`
	Resource  string              `json:"resource"`
	DryRun    bool                `json:"dryRun,omitempty"`
	Count     int                 `json:"count"`
	// Objects are the first few, as NAMESPACE/NAME, with * for a name that the log lacks.
	Objects []string `json:"objects"`
	// Unevaluated is true if the outcome is due to an evaluation error.
	Unevaluated bool `json:"unevaluated,omitempty"`
	// Message is the first refusal or evaluation error, or why the requests are undecided.
	Message string `json:"message,omitempty"`
}

const (
	// MaxGroups bounds the groups of each outcome. Further callers are counted together, as Others.
	MaxGroups = 5000
	// Others stands for the user and the resource of such a group.
	Others = "(others)"

	objectsPerGroup = 3
	maxKeptText     = 512
)

type groupKey struct {
	guardrail, user     string
	outcome, baseline   Outcome
	operation           guardrail.Operation
	resource            guardrail.Resource
	dryRun, unevaluated bool
}

// groups has a separate limit for each outcome, so that undecided requests cannot crowd out denials.
type groups [Denied + 1]map[groupKey]*Group

// find returns the group for a key. The message is used if the group is new.
func (all *groups) find(key groupKey, message string) *Group {
	if all[key.outcome] == nil {
		all[key.outcome] = map[groupKey]*Group{}
	}
	byKey := all[key.outcome]
	key.user = clipped(key.user)
	group := byKey[key]
	if group == nil && len(byKey) >= MaxGroups {
		key.user, key.resource = Others, guardrail.Resource{Resource: Others}
		group = byKey[key]
	}
	if group == nil {
		key.user, key.resource = kept(key.user), keptResource(key.resource)
		group = &Group{Guardrail: key.guardrail, Outcome: key.outcome, Baseline: new(key.baseline), User: key.user,
			Operation: key.operation, Resource: key.resource.String(), DryRun: key.dryRun, Unevaluated: key.unevaluated, Message: kept(message)}
		byKey[key] = group
	}
	return group
}

func (g *Group) add(e *event) {
	if g.Count++; len(g.Objects) < objectsPerGroup {
		object := cmp.Or(e.request.Name, "*")
		if namespace := e.request.Namespace; namespace != "" && e.resource.Resource != "namespaces" {
			object = namespace + "/" + object
		}
		if !slices.Contains(g.Objects, clipped(object)) {
			g.Objects = append(g.Objects, kept(object))
		}
	}
}

func clipped(text string) string { return text[:min(len(text), maxKeptText)] }

// kept is a copy of bounded size, so that long names cannot fill memory.
func kept(text string) string { return strings.Clone(clipped(text)) }

func keptResource(r guardrail.Resource) guardrail.Resource {
	return guardrail.Resource{Group: kept(r.Group), Version: kept(r.Version), Resource: kept(r.Resource), Subresource: kept(r.Subresource)}
}

func (all *groups) sorted(withBaseline bool) []Group {
	list := []Group{}
	for _, byKey := range all {
		for _, group := range byKey {
			list = append(list, *group)
		}
	}
	slices.SortFunc(list, func(a, b Group) int {
		return cmp.Or(cmp.Compare(b.Outcome, a.Outcome), cmp.Compare(b.Count, a.Count), cmp.Compare(a.Guardrail, b.Guardrail),
			cmp.Compare(a.User, b.User), cmp.Compare(a.Resource, b.Resource), cmp.Compare(a.Operation, b.Operation),
			cmp.Compare(*a.Baseline, *b.Baseline), falseFirst(a.DryRun, b.DryRun), falseFirst(a.Unevaluated, b.Unevaluated))
	})
	if !withBaseline {
		for i := range list {
			list[i].Baseline = nil
		}
	}
	return list
}

func falseFirst(a, b bool) int { return cmp.Compare(strconv.FormatBool(a), strconv.FormatBool(b)) }

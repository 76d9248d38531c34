package importer

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

type kindEntry struct{ group, version, kind, subresource string }

// kindForm is [[GROUP/]VERSION/]KIND[/SUBRESOURCE]. The subresource may follow a dot instead.
var kindForm = regexp.MustCompile(`^(?:(?:([^/]*)/)??(\*|v\d+(?:(?:alpha|beta)\d+)?)/)?([A-Z*?][^/.]*)(?:[/.]([^/]+))?$`)

func parseKind(entry string) kindEntry {
	parts := kindForm.FindStringSubmatch(entry)
	if parts == nil {
		return kindEntry{}
	}
	if parts[1] == "" {
		parts[1] = "*"
	}
	return kindEntry{parts[1], strings.TrimPrefix(parts[2], "*"), parts[3], parts[4]}
}

// purpose is what a filter is for. Kyverno's matching differs a little between them.
type purpose int

const (
	toMatch purpose = iota
	toExclude
	toExcept
)

// resources gives what a filter says of the request's object. The result is alternatives.
func (im *importer) resources(r *rule, f filter, use purpose) ([]selection, error) {
	from := f.Resources
	ofKinds, err := im.ofKinds(r, from.Kinds, from.NamespaceSelector, use)
	if err != nil {
		return nil, err
	}
	var annotated selection
	for _, key := range slices.Sorted(maps.Keys(from.Annotations)) {
		annotated.conditions = append(annotated.conditions, pairCondition("annotations", key, from.Annotations[key]))
	}
	named := withNames
	if use == toExcept {
		named = withOwnNames // An exemption with names would keep the guardrail from judging any pod template.
	}
	return narrowed(ofKinds, onOperations(from.Operations), named(from.Names...), named(strings.Fields(from.Name)...),
		inNamespaces(from.Namespaces...), annotated, labelled(from.Selector, use)), nil
}

// ofKinds selects kinds, each with what a namespaceSelector means for it.
func (im *importer) ofKinds(r *rule, entries []string, namespaces *metav1.LabelSelector, use purpose) ([]selection, error) {
	stated := len(entries) > 0
	if !stated && namespaces != nil {
		entries = r.kindEntries
	}
	if len(entries) == 0 {
		return []selection{withLabels(nil, namespaces)}, nil
	}
	var all []selection
	for _, entry := range entries {
		parsed := parseKind(entry)
		switch {
		case parsed.kind == "":
			return nil, fmt.Errorf("%q is not a kind", entry)
		case sentTo[parsed.kind] != nil && parsed.kind != "Binding":
			return nil, fmt.Errorf("a %s is sent only to a subresource, so it must be named as one, as in Pod/exec or Deployment/scale", parsed.kind)
		case !stated:
			parsed.version = ""
		}
		found, err := im.kinds.resolve(r, parsed.group, parsed.kind)
		if errors.Is(err, errEveryKind) {
			found = []kind{{resource: "*"}} // Another filter may narrow it.
			found[0].Group = "*"
		} else if err != nil {
			return nil, err
		}
		for _, k := range found {
			resources := im.madeAs(guardrail.Rule{APIGroups: []string{k.Group}, APIVersions: strings.Fields(parsed.version),
				Resources: []string{strings.TrimSuffix(k.resource+"/"+parsed.subresource, "/")}})
			if where, possible := inLabelledNamespaces(k, namespaces, use); possible {
				all = append(all, narrowed([]selection{resources}, where)...)
			}
		}
	}
	return merge(all), nil
}

// inLabelledNamespaces minds that Kyverno tries a namespaceSelector on no labels at all for a cluster-scoped object,
// and never on a Namespace's own.
func inLabelledNamespaces(k kind, selector *metav1.LabelSelector, use purpose) (where selection, possible bool) {
	where = withLabels(nil, selector)
	matchesNoLabels := where.NamespaceSelector.Matches(nil)
	switch {
	case selector == nil:
	case k.GroupKind == offline.NamespaceKind:
		return selection{}, use == toExcept
	case k.scope == offline.ClusterScoped:
		return selection{}, matchesNoLabels
	case k.scope == offline.UnknownScope && !matchesNoLabels && use == toMatch:
		where.conditions = []string{isNamespaced}
	}
	return where, true
}

func labelled(from *metav1.LabelSelector, use purpose) selection {
	s := withLabels(from, nil)
	selector := s.ObjectSelector
	if selector == nil {
		return s
	}
	// Kyverno allows wildcards in matchLabels, and Kubernetes does not.
	selector.MatchLabels = maps.Clone(selector.MatchLabels)
	for _, key := range slices.Sorted(maps.Keys(selector.MatchLabels)) {
		if value := selector.MatchLabels[key]; strings.ContainsAny(key+value, "*?") {
			s.conditions = append(s.conditions, pairCondition("labels", key, value))
			delete(selector.MatchLabels, key)
		}
	}
	if len(selector.Requirements()) == 0 {
		s.ObjectSelector = nil
	} else if use == toMatch {
		// An objectSelector also takes in the update that removes the label, and Kyverno does not.
		s.conditions = append(s.conditions, labelConditions(selector)...)
	}
	return s
}

func pairCondition(field, key, value string) string {
	return fmt.Sprintf("[%s.?%s.orValue({})].exists(m, m.exists(k, %s && %s))", subjectMetadata, field, matchesGlobs("k", key), matchesGlobs("m[k]", value))
}

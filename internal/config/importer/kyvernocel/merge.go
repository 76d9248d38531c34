package kyvernocel

import (
	"maps"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/judge/tree"
)

// mergedByKey are the lists of Kubernetes' kinds that a strategic merge does not replace whole.
var mergedByKey = strings.Fields(`containers initContainers ephemeralContainers env volumes imagePullSecrets volumeMounts volumeDevices ports
	hostAliases topologySpreadConstraints schedulingGates resourceClaims ownerReferences finalizers conditions secrets webhooks podCIDRs addresses`)

// merge follows a strategic merge patch down to its leaves.
func (p *patcher) merge(at place, patch any) {
	if at.scope.depth++; at.scope.depth > maxDepth {
		p.refuse("it is nested more than %d levels deep", maxDepth)
	}
	if !p.goesOn() {
		return
	}
	switch patch := patch.(type) {
	case nil:
		p.write(at, toRemove, nil)
	case map[string]any:
		p.mergeMapping(at, patch)
	case []any:
		p.mergeList(at, patch)
	default:
		v := p.resolve(patch, at.scope)
		if v.kind() >= list || at.kind() >= list {
			p.refuse("it merges a list or a mapping that is known only at run time into %s", at.path)
		}
		p.write(at, toSet, &v)
	}
}

func (p *patcher) mergeMapping(at place, patch map[string]any) {
	if len(patch) == 0 {
		p.write(at, toDefault, new(constant(patch)))
	}
	for _, key := range slices.Sorted(maps.Keys(patch)) {
		a := anchorOf(p.fixed(key))
		switch inner := at.field(a.key); {
		case strings.HasPrefix(a.key, "$"):
			p.refuse("its patch has the directive %s", a.key)
		case a.sign == "":
			p.merge(inner, patch[key])
		case a.sign == addIfAbsent:
			p.write(inner, toDefault, new(p.resolve(p.withoutAnchors(patch[key]), at.scope)))
		case a.sign != conditional && a.sign != global:
			p.refuse("its patch has %s, which is for patterns", key)
		case !strings.Contains(string(at.path), "[*]"): // Those of an entry are in its when.
			p.applies = and(p.applies, p.holds(inner.value, patch[key], at.scope))
		}
	}
}

func (p *patcher) holds(v value, pattern any, s scope) *tree.Node {
	p.patternFails = tree.False
	passes := p.pattern(v.sure(), pattern, s).passes
	return and(p.succeeds(p.patternFails), v.present, passes)
}

// conditionsIn gathers the conditions of a list's entry, as deep as they are in no other list.
func (p *patcher) conditionsIn(v value, patch any, s scope) *tree.Node {
	fields, _ := patch.(map[string]any)
	met := tree.True
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if a := anchorOf(key); a.sign == conditional || a.sign == global {
			met = and(met, p.holds(v.field(a.key), fields[key], s))
		} else if p.goesOn() {
			met = and(met, p.conditionsIn(v.field(a.key), fields[key], s))
		}
	}
	return met
}

// withoutAnchors gives the value of a +() anchor, in which all is absent too.
func (p *patcher) withoutAnchors(patch any) any {
	switch patch := patch.(type) {
	case map[string]any:
		plain := map[string]any{}
		for key, inner := range patch {
			if a := anchorOf(key); a.sign == "" || a.sign == addIfAbsent {
				plain[a.key] = p.withoutAnchors(inner)
			} else {
				p.refuse("its patch has a condition inside a +() anchor")
			}
		}
		return plain
	case []any:
		return each(patch, p.withoutAnchors)
	}
	return patch
}

func isElementsName(written any) bool {
	text, _ := written.(string)
	return strings.ReplaceAll(text, " ", "") == "{{element.name}}"
}

func (p *patcher) mergeList(at place, entries []any) {
	isMerged := slices.Contains(mergedByKey, at.name) && at.typ != nil
	var plain []any
	for _, entry := range entries {
		fields, _ := entry.(map[string]any)
		switch before := len(p.steps); {
		case at.each != nil && isMerged && (isElementsName(fields["name"]) || isElementsName(fields["(name)"])):
			fields = maps.Clone(fields)
			maps.DeleteFunc(fields, func(key string, _ any) bool { return anchorOf(key).key == "name" })
			p.mergeEntry(p.element(at), fields)
		case hasAnchor(entry, global):
			p.applies = and(p.applies, p.itemsOf(at.value).exists(func(item value) *tree.Node { return p.conditionsIn(item, entry, at.scope) }))
			if p.merge(p.entry(at), entry); len(p.steps) > before || hasAnchor(entry, conditional) || at.node == nil || at.node.Mentions("item") {
				p.refuse("its patch has more than a global anchor in an entry of %s", at.path)
			}
		case hasAnchor(entry, conditional) && isMerged && fieldType(at.typ.Items, "name") != nil && at.name != "volumeMounts" && at.name != "ports":
			if hasAnchor(entry, addIfAbsent) {
				p.note("it fills in each entry of " + string(at.path) + " by what that one lacks; Kyverno can decide for all by the first")
			}
			p.mergeEntry(p.entry(at), fields)
		case hasAnchor(entry, conditional, addIfAbsent):
			p.refuse("its patch has anchors in %s that do not pick entries that have names", at.path)
		default:
			plain = append(plain, entry)
		}
	}
	switch {
	case len(plain) == 0 && len(entries) > 0:
	case !isMerged:
		p.write(at, toSet, new(p.resolve(plain, at.scope)))
	case len(plain) > 0:
		p.putFirst(at, plain)
	}
}

func (p *patcher) mergeEntry(at place, fields map[string]any) {
	if at.when = and(at.when, p.conditionsIn(at.value, fields, at.scope)); len(fields) > 0 {
		p.merge(at, fields)
	}
}

// putFirst merges entries by name, where that replaces them whole. Kyverno puts the patch's entries before the others.
func (p *patcher) putFirst(at place, entries []any) {
	var names []string
	for _, entry := range entries {
		fields, _ := entry.(map[string]any)
		name, _ := fields["name"].(string)
		isWhole := at.name == "env" && len(fields) == 2 || (at.name == "imagePullSecrets" || at.name == "schedulingGates") && len(fields) == 1
		if names = append(names, p.fixed(name)); name == "" || !isWhole {
			p.refuse("it merges into the entries of %s field by field; `add` appends an entry that is not there, if that is enough", at.path)
			return
		}
	}
	current := computed(tree.Name("current"), at.typ)
	current.name = at.name
	others, first := p.itemsOf(current), p.resolve(entries, at.scope)
	others = others.where(not(anyPattern(others.item.field("name").sure(), names)))
	p.write(at, toDefault, &first)
	p.write(at, toSet, new(computed(tree.Of("dyn(_0) + _1", p.nodeOf(first), others.loops[0].kept()), at.typ).failing(first.fails)))
}

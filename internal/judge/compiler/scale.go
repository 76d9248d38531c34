package compiler

import (
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// scalesOf lists the resources of a rule that may have a scale subresource. The kind is empty where no schema gives it.
func (l *Logic) scalesOf(rule guardrail.Rule) (scales []guardrail.Scale) {
	for _, resource := range rule.Each() {
		if resource.Subresource != "" {
			continue
		}
		isMeant := func(group, name string) bool {
			return group == resource.Group && (resource.Resource == name || resource.Resource == "*")
		}
		found, known := slices.DeleteFunc(slices.Clone(l.words.Scales), func(s guardrail.Scale) bool { return !isMeant(s.APIGroup, s.Resource) }), false
		for _, kind := range (*apischema.Catalog)(nil).InGroup(resource.Group) {
			known = known || isMeant(kind.Group, kind.Resource)
			if isMeant(kind.Group, kind.Resource) && kind.Subresources["scale"] != nil && !slices.ContainsFunc(found, func(s guardrail.Scale) bool { return s.Resource == kind.Resource }) {
				found = append(found, guardrail.Scale{APIGroup: kind.Group, Resource: kind.Resource, Kind: kind.Kind, ReplicasPath: guardrail.UsualReplicasPath})
			}
		}
		if scales = append(scales, found...); !known && len(found) == 0 {
			scales = append(scales, guardrail.Scale{APIGroup: resource.Group, Resource: resource.Resource, ReplicasPath: guardrail.UsualReplicasPath})
		}
	}
	return scales
}

// throughScale gives the scale subresources that can change what a rule reads, and the view in which a Scale looks like the
// object that it scales. It leaves out, with a note, those for which the check reads more than a Scale has.
func (l *Logic) throughScale(rules []guardrail.Rule, rule *tree.Place, all *tree.Flow) (subresources []guardrail.Rule, v view) {
	var while []*tree.Node
	spec, kind := null, null
	for _, r := range rules {
		for _, scale := range l.scalesOf(r) {
			path := strings.Split(scale.ReplicasPath, ".")[1:]
			subresource := guardrail.Rule{APIGroups: []string{scale.APIGroup}, APIVersions: r.APIVersions, Resources: []string{scale.Resource + "/scale"}}
			// An author who names the subresource is given the Scale itself.
			if rule.At(path...) == nil || len(withRules(rules, []guardrail.Rule{subresource})) == len(rules) {
				continue
			}
			has := []string{strings.Join(path, "."), "metadata.name", "metadata.namespace", "apiVersion", "kind"}
			needsKind := all.Object.At("kind") != nil || all.Request.At("kind", "kind") != nil || all.Request.At("requestKind", "kind") != nil
			if !all.Object.ReadsOnly(has...) || len(l.guardrail.Match.ObjectSelector.Requirements()) > 0 {
				l.note("does not hold for oc scale or an autoscaler, because a Scale has only the object's name, namespace and " + has[0] +
					": give that a check which reads nothing else, with no objectSelector")
				continue
			} else if needsKind && scale.Kind == "" {
				l.note("does not hold for oc scale or an autoscaler, because it reads the kind, and that of " + scale.Resource + " is not known: list the CRD under schemas.crdFiles")
				continue
			}
			// A Scale leaves out a count of zero.
			count := tree.Of("object.?spec.?replicas.orValue(0)")
			for _, field := range slices.Backward(path[1:]) {
				count = dyn(tree.New(tree.MapForm, "", tree.Text(field), count))
			}
			matches := matchesRules([]guardrail.Rule{subresource})
			subresources, while = append(subresources, subresource), append(while, matches)
			spec, kind = choice(matches, count, spec), choice(matches, dyn(tree.Text(scale.Kind)), kind)
		}
	}
	if len(subresources) == 0 {
		return nil, asSent
	}
	object := rebuilt(asSent.object, all.Object, nil, changes{"spec": spec, "kind": kind,
		"apiVersion": tree.Of("(request.resource.group == '' ? '' : request.resource.group + '/') + request.resource.version")})
	request := requestFor(all.Request, tree.Of("{'group': request.resource.group, 'version': request.resource.version, 'kind': string(_0)}", kind), changes{})
	return subresources, onUpdate("scaled", tree.Or(while...), object, request)
}

// choice is a conditional, unless the alternative is the same or is yet to be filled in.
func choice(test, value, otherwise *tree.Node) *tree.Node {
	if otherwise == null || otherwise.ID() == value.ID() {
		return value
	}
	return tree.Of("_0 ? _1 : _2", test, value, otherwise)
}

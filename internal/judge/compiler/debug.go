package compiler

import (
	"cmp"
	"slices"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

var pods = guardrail.Resource{Version: "v1", Resource: "pods"}

// notEphemeral are the fields that an ephemeral container may not have. A rule that demands one would refuse every `oc debug`.
var notEphemeral = []string{"resources", "ports", "livenessProbe", "readinessProbe", "startupProbe", "lifecycle", "resizePolicy", "restartPolicy", "restartPolicyRules"}

// throughPods gives the subresources of a pod that can change what a rule reads, and the view in which the rule sees ephemeral
// containers. all is what the whole check reads.
func throughPods(rule, all *tree.Place) (subresources []guardrail.Rule, v view) {
	if rule.At("spec", "resources") != nil || rule.At("spec", "containers", tree.Each, "resources") != nil || rule.At("spec", "initContainers", tree.Each, "resources") != nil {
		subresources = guardrail.Resources("", "pods/resize")
	}
	// A rule that looks into them knows about them. Any other sees them among the containers.
	list, each := "containers", rule.At("spec", "containers", tree.Each)
	if named := rule.Named("spec", "ephemeralContainers"); named.At(tree.Each) != nil || named.IsRead() && each == nil {
		list, each = "ephemeralContainers", named.At(tree.Each)
	} else if each == nil {
		return subresources, asSent
	}
	pod := func(spec changes) *tree.Node {
		from := tree.Of("object.spec")
		if built := rebuilt(from, all.At("spec"), fieldsOf("core/v1.PodSpec"), spec); built != from {
			return rebuilt(asSent.object, all, fieldsOf("core/v1.Pod"), changes{"spec": built})
		}
		return asSent.object
	}
	hasSome := tree.Of("request.operation == 'UPDATE' && object.?spec.?ephemeralContainers.hasValue()")

	needsMore := slices.ContainsFunc(notEphemeral, func(field string) bool { return each.At(field) != nil })
	if needsMore && each.ReadsOnly(append([]string{"name"}, notEphemeral...)...) {
		if list == "containers" {
			return subresources, asSent
		}
		return subresources, onUpdate("podWithoutDebugContainers", hasSome, pod(changes{list: tree.List()}), asSent.request)
	}

	// A debug container runs within the pod's resources, so it is judged with those of the first container that has any.
	subresources = append(subresources, guardrail.Resources("", "pods/ephemeralcontainers")...)
	ephemeral := tree.Of("object.spec.?ephemeralContainers.orValue([])")
	if needsMore {
		borrowed := changes{}
		for _, field := range notEphemeral {
			borrowed[field] = optional(tree.Of("object.spec.containers.map(other, _0.hasValue() && _0.value() != {}, _0.value())[?0]", tree.Maybe(tree.Name("other"), field)))
		}
		borrowed["resources"] = tree.Of("_0.orValue({})", borrowed["resources"].Args[0]) // Every container has this field.
		ephemeral = tree.Loop(ephemeral, "map", "c", rebuilt(tree.Name("c"), all.At("spec", list, tree.Each), fieldsOf("core/v1.EphemeralContainer"), borrowed))
	}
	switch {
	case list == "containers":
		v = onUpdate("podWithDebugContainers", isDebug(), pod(changes{list: tree.Of("object.spec.containers + _0", ephemeral)}), asSent.request)
		// A debug container is no container too many, so under a rule that counts them it must be wrong by itself too.
		if counted := rule.Named("spec", list); counted != nil && counted.Reads&tree.Size == tree.Size {
			v.also = tree.Named("podOfDebugContainers", pod(changes{list: ephemeral}))
		}
	case needsMore:
		v = onUpdate("podWithDebugContainers", hasSome, pod(changes{list: ephemeral}), asSent.request)
	default:
		v = asSent
	}
	return subresources, v
}

func isDebug() *tree.Node { return tree.Of("_0 == 'ephemeralcontainers'", subresource()) }

// debuggingAsCreate shows adding a debug container as a create, so that a rule which tests for that operation holds for it.
func (v view) debuggingAsCreate(read *tree.Place) view {
	if read.At("operation") != nil {
		v.request = tree.Named("debuggingAsCreate", tree.StandIn(v.created(read).request, isDebug(), dyn(v.request)))
		v.while = tree.Or(cmp.Or(v.while, tree.False), isDebug())
	}
	return v
}

package compiler

import (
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
	// A rule that names them knows about them. Any other sees them among the containers.
	list := "containers"
	if rule.Named("spec", "ephemeralContainers").IsRead() {
		list = "ephemeralContainers"
	}
	each := rule.At("spec", list, tree.Each)
	if each == nil && list == "containers" {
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

	// A debug container runs within the pod's resources, so it is judged with those of the first container.
	subresources = append(subresources, guardrail.Resources("", "pods/ephemeralcontainers")...)
	ephemeral := tree.Of("object.spec.?ephemeralContainers.orValue([])")
	if needsMore {
		borrowed := changes{}
		for _, field := range notEphemeral {
			borrowed[field] = optional(tree.Maybe(tree.Of("object.spec.containers[0]"), field))
		}
		ephemeral = tree.Loop(ephemeral, "map", "c", rebuilt(tree.Name("c"), all.At("spec", list, tree.Each), fieldsOf("core/v1.EphemeralContainer"), borrowed))
	}
	switch {
	case list == "containers":
		isDebug := tree.Of("_0 == 'ephemeralcontainers'", subresource())
		return subresources, onUpdate("podWithDebugContainers", isDebug, pod(changes{list: tree.Of("object.spec.containers + _0", ephemeral)}), asSent.request)
	case needsMore:
		return subresources, onUpdate("podWithDebugContainers", hasSome, pod(changes{list: ephemeral}), asSent.request)
	}
	return subresources, asSent
}

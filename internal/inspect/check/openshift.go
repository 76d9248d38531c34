package check

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/platform"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// completion does to a manifest what OpenShift would, or says in a note that it cannot.
type completion func(*job)

// completionFor is nil for the usual request, where nothing that OpenShift does could change a verdict.
func (j *judge) completionFor(t target, turns []turn) completion {
	if j.Kubernetes || !t.isManifest {
		return nil
	}
	j.noteDetour(t)
	readers := func(filler platform.Filler) []turn {
		return slices.DeleteFunc(slices.Clone(turns), func(next turn) bool { return len(next.Reading(filler.Fields...)) == 0 })
	}
	switch creates := t.operation == guardrail.Create; {
	case creates && t.resource == platform.Router.Resource && len(readers(platform.Router)) > 0:
		return j.fillHost
	case creates && t.resource == platform.SCC.Resource && len(readers(platform.SCC)) > 0:
		return j.fillPods
	case t.operation == guardrail.Delete || !guardrail.AnyCovers(compiler.Workloads, t.resource):
		return nil
	}
	// What a warning about a template is meant to say is whether its pods will be refused. Any other verdict is final.
	reading := readers(platform.SCC)
	if slices.ContainsFunc(reading, func(next turn) bool {
		part := next.PartFor(t.operation, t.resource)
		return part == nil || !part.Logic().OfTemplates || part.Mode == guardrail.Deny
	}) {
		j.cluster.Note("Judged pod templates as they are written, as a cluster does. An SCC then fills in their pods' security contexts, so the pods can get another verdict.")
		return nil
	} else if len(reading) > 0 {
		return j.fillPods
	}
	return nil
}

func (j *judge) fillPods(job *job) {
	if !job.anywhere && slices.Contains(platform.WithoutSCCs, job.admission.Namespace) {
		return
	}
	j.cluster.Note("Pods that the SCC restricted-v2 admits were judged as it fills them in, with made-up IDs. Another SCC fills in less, " +
		"and a cluster warns about a workload by its template as written. For a cluster with no SCCs, add --target kubernetes.")
	for _, object := range []*unstructured.Unstructured{job.change.Object, job.change.OldObject} {
		if object != nil {
			platform.FillPod(podOf(object))
		}
	}
}

// podOf is a workload's pod template, or else the object itself.
func podOf(object *unstructured.Unstructured) map[string]any {
	for _, path := range [][]string{{"spec", "jobTemplate", "spec", "template"}, {"spec", "template"}} {
		found, _, _ := unstructured.NestedFieldNoCopy(object.Object, path...)
		if template, isMapping := found.(map[string]any); isMapping {
			return template
		}
	}
	if object.GetKind() != "Pod" {
		return nil
	}
	return object.Object
}

// ingressConfigKind holds the domain of Routes' hosts.
var ingressConfigKind = schema.GroupKind{Group: "config.openshift.io", Kind: "Ingress"}

func (j *judge) fillHost(job *job) {
	var ingress struct {
		Spec struct {
			Domain     string `json:"domain"`
			AppsDomain string `json:"appsDomain"`
		} `json:"spec"`
	}
	// Without it, the domain is made up.
	_ = j.cluster.Get(context.Background(), schema.GroupVersionResource{Group: ingressConfigKind.Group, Resource: "ingresses"}, "", "cluster", &ingress)
	domain := cmp.Or(ingress.Spec.AppsDomain, ingress.Spec.Domain)
	if platform.FillHost(job.change.Object, cmp.Or(domain, "apps.example.com")) && domain == "" {
		j.cluster.Note("Cannot tell the host that a cluster gives a Route with none, and assumed the domain apps.example.com. " +
			"To use yours, give the output of oc get ingress.config/cluster -o yaml with --old.")
	}
}

func (j *judge) noteDetour(t target) {
	if t.resource.Group == "template.openshift.io" && t.resource.Resource == "templateinstances" {
		j.cluster.Note("Did not judge the objects that a TemplateInstance creates, though a cluster does. To judge them, give its Template.")
	}
	for _, d := range platform.Detours {
		if d.Group == t.resource.Group && d.Resource.Resource == t.resource.Resource && d.Subresource == t.resource.Subresource &&
			slices.ContainsFunc(j.Guardrails, func(g *config.Guardrail) bool {
				return g.Name != config.ProtectionName && guardrail.AnyCovers(g.Match.Rules, d.Via) && slices.Contains(g.Match.Operations, t.operation)
			}) {
			j.cluster.Note("A cluster also judges %s as the %s that OpenShift writes for them, and can refuse those. To judge them too, add them to the input.", d.Resource, d.Via)
		}
	}
}

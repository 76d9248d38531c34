package webhooks

import (
	"context"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

const (
	tagsAnnotation = "service.beta.kubernetes.io/aws-load-balancer-additional-resource-tags"
	managedTagKey  = "red-hat-managed"
	managedTag     = managedTagKey + "=true"
)

var serviceMutation = guardrail.Guardrail{
	Name:        "service-mutation",
	Description: "A LoadBalancer Service gets the AWS tag " + managedTag + ", without which the cluster may not manage its load balancer.",
	Placement:   guardrail.Placement{Clusters: []guardrail.Topology{guardrail.Hosted}},
	Match:       guardrail.Match{Scope: guardrail.Scope{Operations: guardrail.On(guardrail.Create, guardrail.Update), Rules: guardrail.Resources("", "services")}},
	Kind:        guardrail.Mutating,
	Mutation: guardrail.Mutation{
		Condition: `has(object.spec) && has(object.spec.type) && object.spec.type == 'LoadBalancer'`,
		Patch:     tagLoadBalancer,
	},
	Examples: []guardrail.Example{{
		Name: "a load balancer with tags of its own", Expect: guardrail.Admitted,
		Object: `{apiVersion: v1, kind: Service, spec: {type: LoadBalancer, ports: [{port: 443}]},
				metadata: {name: guardbee-example, namespace: default, annotations: {` + tagsAnnotation + `: "team=blue,red-hat-managed=false"}}}`,
		After: `{metadata: {annotations: {` + tagsAnnotation + `: "team=blue,red-hat-managed=true"}}}`,
	}, {
		Name: "a Service with no load balancer", Expect: guardrail.Admitted,
		Object: `{apiVersion: v1, kind: Service, metadata: {name: guardbee-example, namespace: default}, spec: {ports: [{port: 443}]}}`,
	}},
}

func tagLoadBalancer(_ context.Context, service guardrail.Object, _ guardrail.Reader) ([]guardrail.PatchOperation, error) {
	if !service.Has("metadata", "annotations") {
		return []guardrail.PatchOperation{{Op: "add", Path: "/metadata/annotations", Value: map[string]string{tagsAnnotation: managedTag}}}, nil
	}
	var list string
	if err := service.Decode(&list, "metadata", "annotations", tagsAnnotation); err != nil {
		return nil, err
	}
	tags := strings.Split(list, ",")
	isManaged := func(tag string) bool {
		key, _, _ := strings.Cut(tag, "=")
		return strings.TrimSpace(key) == managedTagKey
	}
	if at := slices.IndexFunc(tags, isManaged); at >= 0 && tags[at] == managedTag && !slices.ContainsFunc(tags[at+1:], isManaged) {
		return nil, nil
	}
	others := slices.DeleteFunc(tags, func(tag string) bool { return isManaged(tag) || strings.TrimSpace(tag) == "" })
	return []guardrail.PatchOperation{{
		Op:    "add",
		Path:  "/metadata/annotations/" + strings.ReplaceAll(tagsAnnotation, "/", "~1"),
		Value: strings.Join(append(others, managedTag), ","),
	}}, nil
}

package audit

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// target is a resource, which is listed once for all the guardrails that judge it.
type target struct {
	resource schema.GroupVersionResource
	kind     string
	auditors []*auditor
}

func resourceOf(resource schema.GroupVersionResource) guardrail.Resource {
	return guardrail.Resource{Group: resource.Group, Version: resource.Version, Resource: resource.Resource}
}

// servedGroup is an API group's resources that can be listed, in its preferred version first.
type servedGroup struct {
	targets []*target
	err     error
}

func (s *scan) discover(ctx context.Context, auditors []*auditor) ([]*target, error) {
	versions, err := s.client.Versions(ctx)
	if err != nil {
		return nil, err
	}
	groups := map[string]*servedGroup{}
	var wanted []*target
	for _, a := range auditors {
		taken := map[schema.GroupResource]bool{}
		for _, named := range a.named() {
			if groups[named.Group] == nil {
				groups[named.Group] = s.readGroup(ctx, named.Group, versions[named.Group])
			}
			group, found := groups[named.Group], false
			for _, t := range group.targets {
				if named.Resource != "*" && named.Resource != t.resource.Resource || !a.audits(resourceOf(t.resource)) {
					continue
				}
				// Every version holds the same objects, so one is enough.
				if found = true; !taken[t.resource.GroupResource()] {
					taken[t.resource.GroupResource()] = true
					if t.auditors = append(t.auditors, a); len(t.auditors) == 1 {
						wanted = append(wanted, t)
					}
				}
			}
			switch {
			case group.err != nil && (!found || named.Resource == "*"):
				s.NotListed = append(s.NotListed, Gap{a.Name, named.String(), group.err.Error()})
			case !found:
				s.NotServed = append(s.NotServed, Gap{a.Name, named.String(), "the cluster does not serve it"})
			}
		}
	}
	return wanted, nil
}

func (s *scan) readGroup(ctx context.Context, name string, versions []string) *servedGroup {
	group := &servedGroup{}
	for _, version := range versions {
		version := schema.GroupVersion{Group: name, Version: version}
		resources, err := s.client.Resources(ctx, version)
		if err != nil {
			group.err = err
		}
		for _, resource := range slices.DeleteFunc(resources, func(r metav1.APIResource) bool { return !slices.Contains(r.Verbs, "list") }) {
			group.targets = append(group.targets, &target{resource: version.WithResource(resource.Name), kind: resource.Kind})
		}
	}
	return group
}

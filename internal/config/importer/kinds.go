package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/go-openapi/inflect"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Gatekeeper and Kyverno match kinds, and ask a cluster what they are. A guardrail matches resources.

type kind struct {
	schema.GroupKind
	resource string
	scope    offline.Scope
	// guessed is true if nothing stated the resource's name.
	guessed bool
}

type kinds map[schema.GroupKind]kind

var standardKinds = map[string]string{
	"": "Binding ConfigMap Endpoints Event LimitRange Namespace Node PersistentVolume PersistentVolumeClaim Pod PodTemplate " +
		"ReplicationController ResourceQuota Secret Service ServiceAccount",
	"admissionregistration.k8s.io": "MutatingWebhookConfiguration ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration",
	"apiextensions.k8s.io":         "CustomResourceDefinition",
	"apiregistration.k8s.io":       "APIService",
	"apps":                         "ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet",
	"autoscaling":                  "HorizontalPodAutoscaler",
	"batch":                        "CronJob Job",
	"certificates.k8s.io":          "CertificateSigningRequest",
	"coordination.k8s.io":          "Lease",
	"discovery.k8s.io":             "EndpointSlice",
	"flowcontrol.apiserver.k8s.io": "FlowSchema PriorityLevelConfiguration",
	"networking.k8s.io":            "Ingress IngressClass NetworkPolicy",
	"node.k8s.io":                  "RuntimeClass",
	"policy":                       "PodDisruptionBudget",
	"rbac.authorization.k8s.io":    "ClusterRole ClusterRoleBinding Role RoleBinding",
	"scheduling.k8s.io":            "PriorityClass",
	"storage.k8s.io":               "CSIDriver CSINode CSIStorageCapacity StorageClass VolumeAttachment",
	"apps.openshift.io":            "DeploymentConfig",
	"build.openshift.io":           "Build BuildConfig",
	"image.openshift.io":           "ImageStream",
	"route.openshift.io":           "Route",
}

// learnKinds knows the standard kinds, those that CRDs among the files define, and those of any other object there.
func learnKinds(documents []*document) kinds {
	known, standard := kinds{}, map[string]bool{}
	for group, names := range standardKinds {
		for _, name := range strings.Fields(names) {
			gk := schema.GroupKind{Group: group, Kind: name}
			plural, _ := meta.UnsafeGuessKindToResource(gk.WithVersion(""))
			known[gk], standard[name] = kind{gk, plural.Resource, offline.ScopeOf(gk), false}, true
		}
	}
	for _, d := range documents {
		var crd struct {
			Group, Scope string
			Names        struct{ Kind, Plural string }
		}
		gk := schema.GroupKind{Group: d.group, Kind: d.Kind}
		if d.Kind == "CustomResourceDefinition" && json.Unmarshal(d.Spec, &crd) == nil && crd.Names.Plural != "" {
			gk = schema.GroupKind{Group: crd.Group, Kind: crd.Names.Kind}
			known[gk] = kind{gk, crd.Names.Plural, map[string]offline.Scope{"Namespaced": offline.Namespaced, "Cluster": offline.ClusterScoped}[crd.Scope], false}
		} else if _, found := known[gk]; !found && !standard[d.Kind] && d.group != "" {
			known[gk] = guess(gk)
		}
	}
	return known
}

// builtIn has the kinds of Kubernetes and OpenShift. It is asked only about a name that is neither standard nor among the files.
var builtIn *apischema.Catalog

func guess(gk schema.GroupKind) kind {
	if versions := builtIn.Versions(gk); len(versions) > 0 {
		return kind{gk, versions[0].Resource, offline.ScopeOf(gk), false}
	}
	return kind{gk, inflect.Pluralize(strings.ToLower(gk.Kind)), offline.ScopeOf(gk), true}
}

func (k kinds) where(test func(kind) bool) []kind {
	found := slices.DeleteFunc(slices.Collect(maps.Values(k)), func(one kind) bool { return !test(one) })
	slices.SortFunc(found, func(a, b kind) int { return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind)) })
	return found
}

func inEveryGroup(name string) (found []kind) {
	for _, group := range builtIn.Groups() {
		if gk := (schema.GroupKind{Group: group, Kind: name}); len(builtIn.Versions(gk)) > 0 {
			found = append(found, guess(gk))
		}
	}
	return found
}

var errEveryKind = errors.New("it matches every kind of object, which could lock a cluster out; a guardrail must name its API groups")

// resolve finds the kinds that a group and a name stand for. Either may have wildcards.
func (k kinds) resolve(r *rule, group, name string) ([]kind, error) {
	gk := schema.GroupKind{Group: group, Kind: name}
	var found []kind
	switch one, known := k[gk]; {
	case group == "*" && name == "*":
		return nil, errEveryKind
	case name == "*":
		return []kind{{GroupKind: gk, resource: "*"}}, nil
	case known:
		found = []kind{one}
	case strings.ContainsAny(group+name, "*?"):
		found = k.where(func(one kind) bool {
			inGroup, _ := path.Match(group, one.Group)
			named, _ := path.Match(name, one.Kind)
			return inGroup && named
		})
		if len(found) == 0 && group == "*" {
			found = inEveryGroup(name)
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("it does not say which API group has the kind %s; add that kind's CRD, or any object of it, to the files", name)
		}
		if group != "*" || strings.ContainsAny(name, "*?") {
			r.notes = appendOnce(r.notes, "%s stands only for the kinds that import knows", gk)
		}
	default:
		found = []kind{guess(gk)}
	}
	for _, one := range found {
		if one.guessed {
			r.notes = appendOnce(r.notes, "the kind %s is taken to be the resource %s.%s; add its CRD to the files to be sure", one.Kind, one.resource, one.Group)
		}
	}
	return found, nil
}

// withGroups names the groups of the rules that have * for theirs.
func (k kinds) withGroups(rules []guardrail.Rule, d *draft) ([]guardrail.Rule, error) {
	if len(rules) == 0 {
		return nil, errEveryKind
	}
	var named []guardrail.Rule
	for _, rule := range rules {
		if !slices.Contains(rule.APIGroups, "*") {
			named = append(named, rule)
			continue
		}
		for _, entry := range rule.Resources {
			resource, _, _ := strings.Cut(entry, "/")
			owners := k.where(func(one kind) bool { return one.resource == resource })
			if resource == "*" {
				return nil, errEveryKind
			} else if len(owners) == 0 {
				return nil, fmt.Errorf("it does not say which API group has %s; add their CRD to the files", resource)
			}
			for _, owner := range owners {
				named = append(named, guardrail.Rule{APIGroups: []string{owner.Group}, APIVersions: rule.APIVersions, Resources: []string{entry}})
			}
			d.note("it matches %s in every API group, and the guardrail only in those that it names", resource)
		}
	}
	return compact(named), nil
}

// inScope narrows rules to namespaced or to cluster-scoped resources. Any other word selects both.
func (k kinds) inScope(scope string, rules ...guardrail.Rule) selection {
	s := onRules(rules...)
	wanted, condition := offline.Namespaced, isNamespaced
	switch scope {
	case "Cluster":
		wanted, condition = offline.ClusterScoped, "!("+isNamespaced+")"
	case "Namespaced":
	default:
		return s
	}
	for _, rule := range rules {
		for _, resource := range rule.Each() {
			if len(k.where(func(one kind) bool {
				return one.Group == resource.Group && one.resource == resource.Resource && one.scope == wanted
			})) == 0 {
				s.conditions = []string{condition}
			}
		}
	}
	return s
}

// belongsElsewhere reports whether a kind is known in one of the groups, and the given group is a standard one without it.
func (k kinds) belongsElsewhere(group, name string, groups []string) bool {
	has := func(group string) bool { _, known := k[schema.GroupKind{Group: group, Kind: name}]; return known }
	return (standardKinds[group] != "" || group == "extensions") && !has(group) && slices.ContainsFunc(groups, has)
}

// sentTo has the kinds that are sent to subresources, with those of them that Gatekeeper is installed to see.
var sentTo = map[string][]guardrail.Rule{
	"Eviction":              guardrail.Resources("", "pods/eviction"),
	"Binding":               guardrail.Resources("", "bindings", "pods/binding"),
	"Scale":                 slices.Concat(guardrail.Resources("apps", "deployments/scale", "replicasets/scale", "statefulsets/scale"), guardrail.Resources("", "replicationcontrollers/scale")),
	"PodExecOptions":        guardrail.Resources("", "pods/exec"),
	"PodAttachOptions":      guardrail.Resources("", "pods/attach"),
	"PodPortForwardOptions": guardrail.Resources("", "pods/portforward"),
	"PodProxyOptions":       guardrail.Resources("", "pods/proxy"),
	"ServiceProxyOptions":   guardrail.Resources("", "services/proxy"),
	"NodeProxyOptions":      guardrail.Resources("", "nodes/proxy"),
}

// subresourcesOf is nil for a kind that has a resource of its own.
func subresourcesOf(group, name string) []guardrail.Rule {
	if group != "*" && group != map[string]string{"Eviction": "policy", "Scale": "autoscaling"}[name] {
		return nil
	}
	return sentTo[name]
}

// learnSchemas adds the CRDs among the files to the built-in kinds.
func learnSchemas(documents []*document) *apischema.Catalog {
	var custom []*apischema.Kind
	for _, d := range documents {
		if d.is(apischema.DefinitionKind.Group, apischema.DefinitionKind.Kind) {
			versions, _ := apischema.FromCRD(d.JSON) // Without its schema, a kind is treated as any unknown one.
			custom = append(custom, versions...)
		}
	}
	return builtIn.With(custom)
}

// madeAs selects only the requests that were made in one of a rule's versions. An API server converts the others for a guardrail.
func (im *importer) madeAs(rule guardrail.Rule) selection {
	s := onRules(rule)
	for _, resource := range rule.Each() {
		served := im.schemas.Serving(resource.Group, resource.Resource)
		if rule.NamesVersion() && (len(served) == 0 || slices.ContainsFunc(served, func(k *apischema.Kind) bool { return !slices.Contains(rule.APIVersions, k.Version) })) {
			s.conditions = []string{"request.requestResource.version in " + quoted(rule.APIVersions)}
		}
	}
	return s
}

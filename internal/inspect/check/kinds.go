package check

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// kinds stands in for an API server's discovery and decoding. For a kind that it lacks it guesses, and notes
// the guesses that could change a verdict.
type kinds struct {
	*apischema.Catalog
	rules []guardrail.Rule
	found map[schema.GroupVersionKind]*discovered
	notes *notes
}

type discovered struct {
	// kind is nil if the catalog lacks it.
	kind     *apischema.Kind
	resource guardrail.Resource
	scope    offline.Scope
	// matched is true if some guardrail's rules name it.
	matched  bool
	unserved error
}

// newKinds adds the CRDs that were read to the fleet's. Of two for one kind, the later counts.
func newKinds(fleet *config.Fleet, rules []guardrail.Rule, notes *notes, old, submitted *reader) *kinds {
	var names []string
	byName := map[string][]*apischema.Kind{}
	for _, r := range []*reader{old, submitted} {
		for s := range r.definitions.all() {
			var head struct {
				Metadata struct {
					Name string `json:"name"`
				} `json:"metadata"`
				Spec struct {
					Group string `json:"group"`
				} `json:"spec"`
			}
			// A CRD can be large, so it is read only if the input has an object of its group.
			if input.JSON.Unmarshal(s.JSON, &head) != nil || !old.groups[head.Spec.Group] && !submitted.groups[head.Spec.Group] {
				continue
			}
			versions, err := apischema.FromCRD(s.JSON)
			if err != nil {
				notes.add("Did not use the CRD in %s: %v.", s.Place, err)
			}
			names, byName[head.Metadata.Name] = append(names, head.Metadata.Name), versions
		}
	}
	var added []*apischema.Kind
	for _, name := range slices.Backward(names) {
		added, byName[name] = append(added, byName[name]...), nil
	}
	return &kinds{fleet.Kinds().With(added), rules, map[schema.GroupVersionKind]*discovered{}, notes}
}

func (k *kinds) discover(name schema.GroupVersionKind) *discovered {
	if k.found[name] != nil {
		return k.found[name]
	}
	d := &discovered{kind: k.Find(name), resource: offline.ResourceIn(k.Catalog, name, k.rules), scope: offline.ScopeIn(k.Catalog, name.GroupKind())}
	k.found[name] = d
	d.matched = slices.ContainsFunc(k.rules, func(rule guardrail.Rule) bool { return rule.Covers(d.resource) })
	if d.kind != nil {
		return d
	}
	namesGroup := func(rule guardrail.Rule) bool { return slices.Contains(rule.APIGroups, name.Group) }
	if d.unserved = k.Unserved(name); d.unserved == nil && d.scope == offline.UnknownScope && !d.matched && slices.ContainsFunc(k.rules, namesGroup) {
		k.notes.add("Assumed that the plural of %s is %s, which no guardrail names. If it is not, add its CRD to the input.", name.GroupKind(), d.resource.Resource)
	}
	return d
}

// place gives a manifest its kind, its resource and its namespace. The error is one that an API server would give.
func (k *kinds) place(d *document, namespace string) error {
	name := d.manifest.GroupVersionKind()
	found := k.discover(name)
	unplaced := d.manifest.GetNamespace() == "" && found.scope != offline.ClusterScoped
	if unplaced && found.scope == offline.UnknownScope && found.matched {
		k.notes.add("Assumed that %s is namespaced. If it is not, add its CRD to the input.", name.GroupKind())
	}
	found.scope.Place(d.manifest, cmp.Or(namespace, metav1.NamespaceDefault))
	d.resource, d.anywhere = found.resource, unplaced && namespace == ""
	if d.schema = found.kind; d.schema != nil {
		return nil
	}
	if offline.DropNulls(d.manifest.Object) && found.matched {
		k.notes.add("Assumed that a cluster drops the null fields of %s. If it keeps them, add its CRD to the input.", name.GroupKind())
	}
	return found.unserved
}

// completed is a copy of the manifest with its defaults.
func (d *document) completed() (*unstructured.Unstructured, error) {
	object := d.manifest.DeepCopy()
	if d.partial {
		var fields map[string]any
		if err := input.JSON.Unmarshal(d.JSON, &fields); err != nil {
			return object, err
		}
		maps.Copy(fields, object.Object)
		object.Object = fields
	}
	if d.schema == nil {
		offline.DropNulls(object.Object)
		return object, nil
	}
	return object, d.schema.Complete(object.Object)
}

// onEveryCluster reports whether OpenShift itself makes an object, so that applying it can only be an update. Such are
// its settings named cluster, and what a built-in guardrail protects by name without judging its creation.
func onEveryCluster(fleet *config.Fleet, d *document) bool {
	name := d.manifest.GetName()
	if d.manifest.GetNamespace() != "" {
		return false
	}
	if group := d.resource.Group; group == "config.openshift.io" || strings.HasSuffix(group, "operator.openshift.io") {
		return name == "cluster" || name == "version" && d.resource.Resource == "clusterversions"
	}
	return slices.ContainsFunc(fleet.Guardrails, func(g *config.Guardrail) bool {
		return g.BuiltIn && g.Match.Covers(guardrail.Update, d.resource) && !g.Match.Covers(guardrail.Create, d.resource) &&
			slices.ContainsFunc(g.Checks, func(check guardrail.Check) bool { return slices.Contains(check.Names, name) })
	})
}

// Package predict works out what Hive's clustersync controller will do with a hub's sets, without
// touching a cluster.
package predict

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/template"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"github.com/tidwall/gjson"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/guardbee/guardbee/pkg/syncset"
)

type digest = [sha256.Size]byte

// Object is one version of an object, as a set holds it.
type Object struct {
	syncset.Ref
	// Inert is true of a stub.
	Inert bool
	// Guardrail is set on webhook configurations, policies and bindings.
	Guardrail string

	content digest
	// immutable is the fields that an API server refuses to change.
	immutable string
	action    string
	// settings are those of each guardrail, if this is the server's configuration.
	settings map[string]setting
}

// Set is a SelectorSyncSet, ready to be simulated.
type Set struct {
	Name    string
	Ring    string
	Objects []*Object

	selector labels.Selector
	// broken is why Hive cannot use the set.
	broken            string
	deletes, replaces bool
	createOnly        bool
	// version stands in for the generation.
	version digest
}

// Sets are in Hive's order.
type Sets []*Set

// Parse prepares sets whose resources have been normalised.
func Parse(sets []syncset.Set) Sets {
	parsed := make(Sets, len(sets))
	for i, set := range sets {
		parsed[i] = parseSet(set)
	}
	parsed.sort()
	return parsed
}

func (s Sets) sort() {
	slices.SortFunc(s, func(a, b *Set) int { return strings.Compare(a.Name, b.Name) })
}

func parseSet(from syncset.Set) *Set {
	spec := from.Spec
	set := &Set{Name: from.Name, Ring: from.Labels[syncset.RingLabel],
		deletes:    spec.ResourceApplyMode == hivev1.SyncResourceApplyMode,
		createOnly: spec.ApplyBehavior == hivev1.CreateOnlySyncSetApplyBehavior}
	set.replaces = !set.createOnly && spec.ApplyBehavior != hivev1.CreateOrUpdateSyncSetApplyBehavior
	var err error
	if set.selector, err = metav1.LabelSelectorAsSelector(&spec.ClusterDeploymentSelector); err != nil {
		set.selector, set.broken = labels.Nothing(), fmt.Sprintf("its selector does not parse, so it selects no cluster: %v", err)
	}
	version := sha256.New()
	fmt.Fprintln(version, spec.ClusterDeploymentSelector.String(), spec.ResourceApplyMode, spec.ApplyBehavior, spec.EnableResourceTemplates)
	for _, resource := range spec.Resources {
		object := parseObject(resource)
		set.Objects = append(set.Objects, object)
		version.Write(object.content[:])
		if spec.EnableResourceTemplates && !templatesRun(gjson.ParseBytes(resource.Raw)) {
			set.broken = fmt.Sprintf("it has enableResourceTemplates on, and %s holds text that is no valid Go template", object.Ref)
		}
	}
	version.Sum(set.version[:0])
	return set
}

func templatesRun(value gjson.Result) bool {
	if value.Type == gjson.String {
		parsed, err := template.New("").Funcs(template.FuncMap{"fromCDLabel": strings.Clone}).Parse(value.Str)
		// Hive runs it with no data. A call with the wrong arguments fails only then.
		return err == nil && (parsed.Tree == nil || parsed.Execute(io.Discard, nil) == nil)
	}
	valid := true
	if value.Type == gjson.JSON {
		value.ForEach(func(_, item gjson.Result) bool {
			valid = templatesRun(item)
			return valid
		})
	}
	return valid
}

var immutableFields = map[string]string{
	"DaemonSet": "spec.selector", "Deployment": "spec.selector", "StatefulSet": "spec.selector",
	"RoleBinding": "roleRef", "ClusterRoleBinding": "roleRef",
}

func parseObject(resource runtime.RawExtension) *Object {
	object := &Object{Ref: syncset.RefOf(resource), Inert: syncset.IsInert(resource), content: sha256.Sum256(resource.Raw)}
	if field := immutableFields[object.Kind]; field != "" {
		object.immutable = gjson.GetBytes(resource.Raw, field).Raw
	}
	object.readGuardrail(resource)
	return object
}

// Selects reports whether the set is for a cluster with these labels.
func (s *Set) Selects(cluster labels.Set) bool { return s.selector.Matches(cluster) }

// For returns the sets that select a cluster.
func (s Sets) For(cluster labels.Set) Sets {
	return slices.DeleteFunc(slices.Clone(s), func(set *Set) bool { return !set.Selects(cluster) })
}

// Named finds a set, or returns nil.
func (s Sets) Named(name string) *Set {
	if i, found := slices.BinarySearchFunc(s, name, func(set *Set, name string) int { return strings.Compare(set.Name, name) }); found {
		return s[i]
	}
	return nil
}

// Ring is the ring of the cluster whose sets these are.
func (s Sets) Ring() (ring string) {
	for _, set := range s {
		ring = cmp.Or(ring, set.Ring)
	}
	return ring
}

// Wanted is what one cluster's sets mean it to have, stubs left out.
func (s Sets) Wanted() Objects {
	wanted := Objects{}
	for _, set := range s {
		for _, object := range set.Objects {
			if !set.createOnly || wanted[object.Ref] == nil {
				wanted[object.Ref] = object
			}
		}
	}
	return wanted.Real()
}

func (s *Set) holds(ref syncset.Ref) bool {
	return slices.ContainsFunc(s.Objects, func(o *Object) bool { return o.Ref == ref })
}

// holders lists the sets that have each object.
func (s Sets) holders() map[syncset.Ref]Sets {
	holders := map[syncset.Ref]Sets{}
	for _, set := range s {
		for _, object := range set.Objects {
			if !slices.Contains(holders[object.Ref], set) {
				holders[object.Ref] = append(holders[object.Ref], set)
			}
		}
	}
	return holders
}

// Sharing returns those of a hub's other sets that have one of these sets' objects, cut down to such objects.
func (s Sets) Sharing(others Sets) Sets {
	var sharing Sets
	ours := s.holders()
	for _, other := range others {
		shared := *other
		shared.broken = ""
		shared.Objects = slices.DeleteFunc(slices.Clone(other.Objects), func(o *Object) bool { return ours[o.Ref] == nil })
		if len(shared.Objects) > 0 {
			sharing = append(sharing, &shared)
		}
	}
	return sharing
}

// With returns both lists of sets as one.
func (s Sets) With(more Sets) Sets {
	all := slices.Concat(s, more)
	all.sort()
	return all
}

// Package predict works out what Hive's clustersync controller will do with a hub's sets, without
// touching a cluster.
package predict

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"io"
	"maps"
	"slices"
	"strings"
	"text/template"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// digest tells versions apart within one run of the program. The digest of several things is the sum of theirs.
type digest = uint64

var seed = maphash.MakeSeed()

// Object is one version of an object, as a set holds it.
type Object struct {
	syncset.Ref
	// Inert is true of a stub.
	Inert bool
	// JSON is the manifest.
	JSON []byte

	// id is the digest of Ref, which is a quicker key.
	id, content digest
	// immutable is the fields that an API server refuses to change.
	immutable string
	enforcement
}

// Set is a SelectorSyncSet, ready to be simulated.
type Set struct {
	Name string
	// Fleet is empty for a set that is not guardbee's.
	Fleet, Ring string
	Selector    metav1.LabelSelector
	Objects     []*Object
	// Patched has the target of each patch, in order.
	Patched []syncset.Ref

	// patches has the digest of the set's patches for each object that it patches.
	patches  map[syncset.Ref]digest
	selector labels.Selector
	// ownPatches are the patches, if the set is guardbee's, without those that only test.
	ownPatches []hivev1.SyncObjectPatch
	// keeps is true of the sets that hold a cluster's old objects during a takeover.
	keeps      bool
	nativeOnly bool
	failsOpen  bool
	// patchesAll is true of a ring's apply sets, which update all that they hold, though perhaps from a later part.
	patchesAll bool
	// broken is why Hive cannot use the set.
	broken            string
	deletes, replaces bool
	createOnly        bool
	// content covers the objects and the patches, and version all of the spec. It stands in for the generation.
	content, version digest
}

// Sets are in Hive's order.
type Sets []*Set

// Parse prepares sets whose resources have been normalised.
func Parse(sets []syncset.Set) Sets {
	// Rings share most of their objects, so each is parsed once.
	parsed, known := make(Sets, len(sets)), map[digest]*Object{}
	for i, set := range sets {
		parsed[i] = parseSet(set, known)
	}
	parsed.sort()
	return parsed
}

func (s Sets) sort() {
	slices.SortFunc(s, func(a, b *Set) int { return strings.Compare(a.Name, b.Name) })
}

func parseSet(from syncset.Set, known map[digest]*Object) *Set {
	spec := from.Spec
	set := &Set{Name: from.Name, Fleet: from.Labels[syncset.FleetLabel], Ring: from.Labels[syncset.RingLabel],
		Selector: spec.ClusterDeploymentSelector, patches: map[syncset.Ref]digest{},
		deletes:    spec.ResourceApplyMode == hivev1.SyncResourceApplyMode,
		createOnly: spec.ApplyBehavior == hivev1.CreateOnlySyncSetApplyBehavior}
	set.replaces = !set.createOnly && spec.ApplyBehavior != hivev1.CreateOrUpdateSyncSetApplyBehavior
	set.keeps, set.nativeOnly = from.Labels[syncset.PurposeLabel] == transition.Takeover, syncset.IsNativeOnly(from)
	set.failsOpen = from.Labels[syncset.PurposeLabel] == transition.FailOpen
	set.patchesAll = from.Labels[syncset.RoleLabel] == syncset.Apply && from.Labels[syncset.RingLabel] != ""
	var err error
	if set.selector, err = metav1.LabelSelectorAsSelector(&spec.ClusterDeploymentSelector); err != nil {
		set.selector, set.broken = labels.Nothing(), fmt.Sprintf("its selector does not parse, so it selects no cluster: %v", err)
	}
	var version maphash.Hash
	version.SetSeed(seed)
	for _, resource := range spec.Resources {
		content := maphash.Bytes(seed, resource.Raw)
		if known[content] == nil {
			known[content] = parseObject(resource, content)
		}
		object := known[content]
		set.Objects = append(set.Objects, object)
		maphash.WriteComparable(&version, content)
		if spec.EnableResourceTemplates && !templatesRun(decode[any](resource.Raw)) {
			set.broken = fmt.Sprintf("it has enableResourceTemplates on, and %s holds text that is no valid Go template", object.Ref)
		}
	}
	for _, patch := range spec.Patches {
		ref := syncset.TargetOf(patch)
		if set.Fleet != "" && !syncset.IsTest(patch) {
			set.ownPatches = append(set.ownPatches, patch)
		}
		set.Patched = append(set.Patched, ref)
		set.patches[ref] += maphash.String(seed, patch.PatchType+patch.Patch)
		maphash.WriteComparable(&version, patch)
	}
	set.content = version.Sum64()
	fmt.Fprintln(&version, spec.ClusterDeploymentSelector.String(), spec.ResourceApplyMode, spec.ApplyBehavior, spec.EnableResourceTemplates, spec.Secrets)
	set.version = version.Sum64()
	return set
}

// templatesRun reports whether Hive could run each string in a decoded value as a Go template.
func templatesRun(value any) bool {
	switch value := value.(type) {
	case string:
		parsed, err := template.New("").Funcs(template.FuncMap{"fromCDLabel": strings.Clone}).Parse(value)
		// Hive runs it with no data. A call with the wrong arguments fails only then.
		return err == nil && (parsed.Tree == nil || parsed.Execute(io.Discard, nil) == nil)
	case map[string]any:
		return templatesRun(slices.Collect(maps.Values(value)))
	case []any:
		return !slices.ContainsFunc(value, func(item any) bool { return !templatesRun(item) })
	}
	return true
}

var immutableFields = map[string]string{
	"DaemonSet": "spec.selector", "Deployment": "spec.selector", "StatefulSet": "spec.selector",
	"RoleBinding": "roleRef", "ClusterRoleBinding": "roleRef",
}

func parseObject(resource runtime.RawExtension, content digest) *Object {
	object := &Object{Ref: syncset.RefOf(resource), Inert: syncset.IsInert(resource), JSON: resource.Raw, content: content}
	object.id = maphash.Comparable(seed, object.Ref)
	if field := immutableFields[object.Kind]; field != "" {
		value, _, _ := unstructured.NestedFieldNoCopy(decode[map[string]any](resource.Raw), strings.Split(field, ".")...)
		object.immutable = fmt.Sprint(value)
	}
	object.enforcement = readEnforcement(object)
	return object
}

// decode reads what it can. Whether an object's fields are valid is for the cluster's API server to say.
func decode[Fields any](text []byte) (fields Fields) {
	_ = input.JSON.Unmarshal(text, &fields)
	return fields
}

// Selects reports whether the set is for a cluster with these labels.
func (s *Set) Selects(cluster labels.Set) bool { return s.selector.Matches(cluster) }

// requirements are those of the set's selector.
func (s *Set) requirements() labels.Requirements {
	requirements, _ := s.selector.Requirements()
	return requirements
}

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
		// A pipeline may have left an empty set of a ring that is no more.
		if len(set.Objects) > 0 {
			ring = cmp.Or(ring, set.Ring)
		}
	}
	return ring
}

// Wanted is what one cluster's sets mean it to have, stubs left out.
func (s Sets) Wanted() Objects {
	objects := s.wanted()
	wanted := make(Objects, len(objects))
	for _, object := range objects {
		wanted[object.Ref] = object
	}
	return wanted
}

func (s Sets) wanted() []*Object {
	objects, indexes := make([]*Object, 0, s.size()), make(map[digest]int, s.size())
	for _, set := range s {
		if set.keeps {
			continue
		}
		for _, object := range set.Objects {
			if i, found := indexes[object.id]; !found {
				indexes[object.id], objects = len(objects), append(objects, object)
			} else if set.updates(object) {
				objects[i] = object
			}
		}
	}
	return slices.DeleteFunc(objects, func(object *Object) bool { return object.Inert })
}

// kept are the old objects that a cluster keeps during a takeover.
func (s Sets) kept() (objects []*Object) {
	for _, set := range s {
		if set.keeps && !set.deletes {
			objects = append(objects, set.Objects...)
		}
	}
	return objects
}

// Accounts reports whether one cluster's sets explain why it has an object: one of them holds it, and not only as a
// stub, unless the cluster's copy does nothing.
func (s Sets) Accounts(ref syncset.Ref, doesNothing bool) bool {
	is := func(o *Object) bool { return o.Ref == ref }
	return s.Wanted()[ref] != nil || slices.ContainsFunc(s.kept(), is) || doesNothing && slices.ContainsFunc(s, func(set *Set) bool { return set.holds(ref) })
}

// TakingOver reports whether one cluster's sets keep its old objects.
func (s Sets) TakingOver() bool {
	return slices.ContainsFunc(s, func(set *Set) bool { return set.keeps })
}

// FailsOpen reports whether, for a takeover, one cluster's sets have webhooks fail open that should fail closed.
func (s Sets) FailsOpen() bool {
	return slices.ContainsFunc(s, func(set *Set) bool { return set.failsOpen })
}

func (s Sets) size() (objects int) {
	for _, set := range s {
		objects += len(set.Objects)
	}
	return objects
}

// InFleet reports whether one cluster's sets give it anything of guardbee's.
func (s Sets) InFleet() bool {
	return slices.ContainsFunc(s, func(set *Set) bool {
		return set.Fleet != "" && slices.ContainsFunc(set.Objects, func(o *Object) bool { return !o.Inert && set.updates(o) })
	})
}

// updates reports whether the set changes an existing object into the version that it holds. A CreateOnly set
// that also patches the object is taken to do that, which is how an object is updated with no risk of being recreated.
func (s *Set) updates(object *Object) bool {
	return !s.createOnly || s.patchesAll || s.patches[object.Ref] != 0
}

// HasLike reports whether one of these sets has the same objects and patches as the given one, whatever its name.
func (s Sets) HasLike(set *Set) bool {
	return set != nil && slices.ContainsFunc(s, func(other *Set) bool { return other.content == set.content })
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
		shared.broken, shared.Fleet, shared.Ring = "", "", ""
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

// Package apischema knows what an API server knows about kinds: their plurals, scopes, versions, fields and
// defaults. hack/apischema generates the data for Kubernetes and OpenShift, and CRDs add to it. The data
// stays in the program file until it is asked for, so the webhook server pays nothing for it.
package apischema

import (
	_ "embed"
	"fmt"
	"iter"
	"slices"
	"sort"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
	kjson "sigs.k8s.io/json"
)

// Each line of these is a key, a tab and JSON, and the lines are sorted. The key is an API group, or a struct's name.
var (
	//go:embed kinds.tsv
	kindLines string
	//go:embed types.tsv
	typeLines string
)

// Kind is one version of one kind.
type Kind struct {
	Group      string `json:"-"`
	Version    string `json:"version"`
	Kind       string `json:"kind"`
	Resource   string `json:"resource"`
	Namespaced bool   `json:"namespaced,omitempty"`
	Type       *Type  `json:"type"`
	// Subresources has the type of the object in a request to each.
	Subresources map[string]*Type `json:"subresources,omitempty"`
	// Optional is true of a version that only some releases or feature sets serve.
	Optional bool `json:"optional,omitempty"`
	// Custom is true if a CRD defines the kind.
	Custom bool `json:"custom,omitempty"`
	// ConvertedByWebhook is true if the kind's versions differ in ways that only a cluster knows.
	ConvertedByWebhook bool `json:"convertedByWebhook,omitempty"`
	// ReplicasPath is the field that the scale subresource of a CRD changes. It is set only where the user gave the CRD.
	ReplicasPath string `json:"-"`
	// supplied is true if the user gave the CRD, so that no cluster has other fields.
	supplied bool
}

// APIVersion is the group and version, as a manifest has them.
func (k *Kind) APIVersion() string {
	return schema.GroupVersion{Group: k.Group, Version: k.Version}.String()
}

// Catalog is the generated kinds, and those of some CRDs. A nil Catalog has only the former.
type Catalog struct{ groups map[string][]*Kind }

// With is the catalog with more kinds. Each takes the place of any that it had of that name.
func (c *Catalog) With(kinds []*Kind) *Catalog {
	added := map[string][]*Kind{}
	names := map[schema.GroupKind]bool{}
	for _, kind := range kinds {
		added[kind.Group], names[schema.GroupKind{Group: kind.Group, Kind: kind.Kind}] = append(added[kind.Group], kind), true
	}
	with := &Catalog{added}
	for _, group := range c.Groups() {
		if added[group] != nil || c != nil && c.groups[group] != nil {
			added[group] = append(added[group], c.where(group, func(k *Kind) bool { return !names[schema.GroupKind{Group: group, Kind: k.Kind}] })...)
		}
	}
	return with
}

// Groups lists the API groups, in order.
func (c *Catalog) Groups() []string {
	groups := slices.Clone(generatedGroups())
	if c != nil {
		for group := range c.groups {
			groups = append(groups, group)
		}
	}
	slices.Sort(groups)
	return slices.Compact(groups)
}

// InGroup lists every version of every kind of an API group.
func (c *Catalog) InGroup(group string) []*Kind {
	if c != nil && c.groups[group] != nil {
		return c.groups[group]
	}
	if kinds, known := decodedGroups.Load(group); known {
		return kinds.([]*Kind)
	}
	var kinds []*Kind
	for text := range lookUp(kindLines, group) {
		kind := decode[Kind](text)
		kind.Group, kinds = group, append(kinds, kind)
	}
	decodedGroups.Store(group, kinds)
	return kinds
}

// Versions lists the versions of a kind, with the one to prefer first.
func (c *Catalog) Versions(kind schema.GroupKind) []*Kind {
	return c.where(kind.Group, func(k *Kind) bool { return k.Kind == kind.Kind })
}

// Serving lists the versions of a resource, with the one to prefer first.
func (c *Catalog) Serving(group, resource string) []*Kind {
	return c.where(group, func(k *Kind) bool { return k.Resource == resource })
}

// Find gives nil for a kind or a version that the catalog lacks.
func (c *Catalog) Find(kind schema.GroupVersionKind) *Kind {
	for _, k := range c.InGroup(kind.Group) {
		if k.Kind == kind.Kind && k.Version == kind.Version {
			return k
		}
	}
	return nil
}

func (c *Catalog) where(group string, test func(*Kind) bool) (found []*Kind) {
	for _, k := range c.InGroup(group) {
		if test(k) {
			found = append(found, k)
		}
	}
	slices.SortStableFunc(found, func(a, b *Kind) int { return version.CompareKubeAwareVersionStrings(b.Version, a.Version) })
	return found
}

var decodedGroups sync.Map

var generatedGroups = sync.OnceValue(func() (groups []string) {
	for line := range strings.Lines(kindLines) {
		group, _, _ := strings.Cut(line, "\t")
		groups = append(groups, group)
	}
	return slices.Compact(groups)
})

// lookUp yields the JSON of each line that has a key. It bisects the text, which needs no index.
func lookUp(lines, key string) iter.Seq[string] {
	key += "\t"
	start := sort.Search(len(lines), func(i int) bool { return lines[strings.LastIndexByte(lines[:i], '\n')+1:] >= key })
	return func(yield func(string) bool) {
		for line := range strings.Lines(lines[start:]) {
			if text, found := strings.CutPrefix(line, key); !found || !yield(text) {
				return
			}
		}
	}
}

// decode panics on a mistake, since the data is part of the program.
func decode[T any](text string) *T {
	value := new(T)
	if err := kjson.UnmarshalCaseSensitivePreserveInts([]byte(text), value); err != nil {
		panic(fmt.Errorf("the generated schemas are damaged: %w", err))
	}
	return value
}

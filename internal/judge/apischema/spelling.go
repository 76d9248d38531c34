package apischema

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
)

// Nearest is the known name of which this one is probably a misspelling. It is empty if there is none.
func Nearest(name string, known []string) (nearest string) {
	// Short names are often one letter apart by chance.
	best := 1
	if len(name) > 8 {
		best = 3
	} else if len(name) > 3 {
		best = 2
	}
	for _, candidate := range slices.Sorted(slices.Values(known)) {
		if max(len(name)-len(candidate), len(candidate)-len(name)) < best {
			if d := distance(strings.ToLower(name), strings.ToLower(candidate)); d < best {
				nearest, best = candidate, d
			}
		}
	}
	if nearest == "" {
		// networkpolicys and policy are further from their plurals than a slip of the finger.
		if plural := strings.TrimSuffix(strings.TrimSuffix(name, "s"), "y") + "ies"; slices.Contains(known, plural) {
			return plural
		}
	}
	return nearest
}

// Below is the shortest path to a field of this name that lies a few levels inside some structs, such as
// template.spec.containers. It is empty if there is none.
func Below(structs []*Struct, name string) string {
	// Enough for a CronJob's containers. Deeper down, most names turn up by chance.
	const levels = 4
	type place struct {
		*Struct
		path string
	}
	var level []place
	for _, s := range structs {
		level = append(level, place{s, ""})
	}
	for range levels {
		var next []place
		for _, outer := range level {
			for _, key := range slices.Sorted(maps.Keys(outer.Fields)) {
				t, path := outer.Fields[key], outer.path+key
				if t.Items != nil {
					t, path = t.Items, path+"[]"
				}
				if t.Struct == nil {
					continue
				} else if t.Struct().Fields[name] != nil {
					return path + "." + name
				}
				next = append(next, place{t.Struct(), path + "."})
			}
		}
		level = next
	}
	return ""
}

// distance counts the letters to insert, delete, replace, or swap with a neighbour.
func distance(a, b string) int {
	rows := make([][]int, len(a)+1)
	for i := range rows {
		rows[i] = make([]int, len(b)+1)
		for j := range rows[i] {
			if i == 0 || j == 0 {
				rows[i][j] = i + j
				continue
			}
			replace := rows[i-1][j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			rows[i][j] = min(replace, rows[i-1][j]+1, rows[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				rows[i][j] = min(rows[i][j], rows[i-2][j-2]+1)
			}
		}
	}
	return rows[len(a)][len(b)]
}

// Closed reports whether no CRD can add to an API group. A CRD's group has a dot.
func Closed(group string) bool { return !strings.Contains(group, ".") }

// Search finds the preferred version of the first kind, in any group, that passes a test.
func (c *Catalog) Search(test func(*Kind) bool) *Kind {
	groups := c.Groups()
	// Kubernetes' groups come first, since OpenShift reuses some of their names.
	slices.SortStableFunc(groups, func(a, b string) int { return strings.Count(a, "openshift") - strings.Count(b, "openshift") })
	for _, group := range groups {
		if found := c.where(group, test); len(found) > 0 {
			return found[0]
		}
	}
	return nil
}

// Unserved says why no cluster serves a kind that Find lacks. It is nil if some cluster may: one that has its
// CRD, or is of a later release.
func (c *Catalog) Unserved(kind schema.GroupVersionKind) error {
	missing := func(format string, args ...any) error {
		return fmt.Errorf("%s has no kind %s%s", kind.GroupVersion(), kind.Kind, fmt.Sprintf(format, args...))
	}
	if versions := c.Versions(kind.GroupKind()); len(versions) > 0 {
		// OpenShift's CRDs drop and gain versions from one release to the next.
		best := versions[0]
		if best.supplied && best.Version != "" || !best.Custom && version.CompareKubeAwareVersionStrings(kind.Version, best.Version) < 0 {
			return missing("; it is in %s", best.APIVersion())
		}
		return nil
	}
	var names []string
	for _, k := range c.InGroup(kind.Group) {
		if !k.supplied {
			names = append(names, k.Kind)
		}
	}
	if nearest := Nearest(kind.Kind, names); nearest != "" {
		return missing("; did you mean %s?", nearest)
	}
	if !Closed(kind.Group) {
		return nil
	}
	if elsewhere := c.Search(func(k *Kind) bool { return k.Kind == kind.Kind }); elsewhere != nil {
		return missing("; it is in %s", elsewhere.APIVersion())
	}
	return missing("")
}

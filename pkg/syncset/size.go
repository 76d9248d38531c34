package syncset

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/render/manifests"
)

const (
	// MaxSetBytes is what an object's annotations may take in all. Client-side apply copies a set into one.
	MaxSetBytes = 256 << 10
	// maxContentBytes leaves room for a set's metadata and selector, and for what a pipeline adds.
	maxContentBytes = 240 << 10
	maxPatchBytes   = 200 << 10
)

// content is what a set has Hive do: apply the resources, and then send the patches.
type content struct {
	resources []Resource
	patches   []patch
}

func (c content) then(more content) content {
	return content{slices.Concat(c.resources, more.resources), slices.Concat(c.patches, more.patches)}
}

func (c content) size() (bytes int) {
	for _, resource := range c.resources {
		bytes += escapedSize(resource.Raw)
	}
	for _, p := range c.patches {
		bytes += escapedSize(compactJSON(p))
	}
	return bytes
}

// escapedSize is that of JSON as kubectl writes it.
func escapedSize(text []byte) int {
	size := len(text) + 1
	for _, b := range text {
		if b == '&' || b == '<' || b == '>' {
			size += len("u0026")
		}
	}
	return size
}

// ForTheHub splits the apply sets that are too large, sorts the sets, and lists them in ContentsAnnotation.
func ForTheHub(sets []Set) (fitted []Set, _ error) {
	for _, set := range sets {
		fitted = append(fitted, split(set)...)
	}
	SortByName(fitted)
	listContents(fitted)
	for _, set := range fitted {
		if size := escapedSize(compactJSON(set)) + len(set.Annotations[ContentsAnnotation]); size > MaxSetBytes-4<<10 {
			return nil, fmt.Errorf("the set %s would take %d KiB, and the limit is %d KiB; give some guardrails a placement, or use fewer rings",
				set.Name, size>>10, MaxSetBytes>>10-4)
		}
	}
	return fitted, nil
}

// split cuts an apply set into parts, and keeps the order of its content. The first part keeps the name.
func split(set Set) []Set {
	if set.Labels[RoleLabel] != Apply || (content{set.Spec.Resources, set.Spec.Patches}).size() <= maxContentBytes {
		return []Set{set}
	}
	portions, size := []content{{}}, 0
	add := func(item content) {
		if size += item.size(); size > maxContentBytes && size > item.size() {
			portions, size = append(portions, content{}), item.size()
		}
		portions[len(portions)-1] = portions[len(portions)-1].then(item)
	}
	patches, held := map[Ref][]patch{}, RefsOf(set)
	for _, p := range set.Spec.Patches {
		patches[TargetOf(p)] = append(patches[TargetOf(p)], p)
	}
	for _, resource := range set.Spec.Resources {
		add(content{resources: []Resource{resource}})
		for _, p := range patches[RefOf(resource)] {
			add(content{patches: []patch{p}})
		}
	}
	// Hive goes on to a later part although an earlier one has failed, so a patch of the webhooks must test for the policies.
	var tests []patch
	for _, portion := range portions {
		for i, resource := range portion.resources {
			if i == len(portion.resources)-1 || IsNativeOnly(set) && RefOf(resource).IsPolicy() {
				tests = append(tests, testFor(resource)...)
			}
		}
	}
	for _, p := range set.Spec.Patches {
		if !held[TargetOf(p)] {
			add(content{patches: append(slices.Clone(tests), p)})
		}
	}
	parts := make([]Set, len(portions))
	for i, portion := range portions {
		if parts[i] = set; i > 0 {
			parts[i].Name += fmt.Sprintf(".part-%02d", i+1)
		}
		parts[i].Spec.Resources, parts[i].Spec.Patches = portion.resources, portion.patches
	}
	return parts
}

// testFor is a patch that changes nothing, and fails unless the cluster has this version of a policy, or a binding for these guardrails.
func testFor(resource Resource) []patch {
	listed, found := Header(resource).Annotations[manifests.GuardrailsAnnotation]
	if !found {
		return nil
	}
	path := "/metadata/annotations/" + strings.ReplaceAll(manifests.GuardrailsAnnotation, "/", "~1")
	return []patch{newPatch(resource, []any{fields{"op": "test", "path": path, "value": listed}})}
}

// IsTest reports whether a patch of guardbee's only holds up the later ones.
func IsTest(p patch) bool {
	return p.Patch == "{}" || p.PatchType == jsonPatch && strings.HasPrefix(p.Patch, "- op: test\n") && !strings.Contains(p.Patch, "\n-")
}

var partName = regexp.MustCompile(`\.part-\d+`)

// Joined puts split sets together again.
func Joined(sets []Set) []Set {
	joined := map[string]Set{}
	for _, set := range Sorted(IndexByName(sets)) {
		set.Name = partName.ReplaceAllString(set.Name, "")
		set.Spec.Patches = slices.DeleteFunc(slices.Clone(set.Spec.Patches), IsTest)
		if first, found := joined[set.Name]; found {
			first.Spec.Resources = slices.Concat(first.Spec.Resources, set.Spec.Resources)
			first.Spec.Patches = slices.Concat(first.Spec.Patches, set.Spec.Patches)
			set = first
		}
		joined[set.Name] = set
	}
	return Sorted(joined)
}

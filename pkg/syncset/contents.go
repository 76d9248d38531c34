package syncset

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/render/hypershift"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// ContentsAnnotation is on the prune set core. It has a line, "NAME DIGEST", for each set that was rendered with
// that one, so that the hub alone shows whether it has all of them and no others.
const ContentsAnnotation = KeyPrefix + "contents"

// IsCore reports whether a set is the prune set that selects the whole fleet.
func IsCore(set Set) bool { return set.Labels[RoleLabel] == Prune && PartOf(set) == "core" }

// maxNamed is how many sets are listed by their full names. More would not fit in the annotation.
const maxNamed = 800

func shortName(name string) string { return fmt.Sprintf("#%.5x", sha256.Sum256([]byte(name))) }

func listContents(sets []Set) {
	var lines strings.Builder
	for _, set := range sets {
		name := set.Name
		if len(sets) > maxNamed {
			name = shortName(name)
		}
		if !IsEmpty(set) {
			fmt.Fprintln(&lines, name, digest(set))
		}
	}
	if i := slices.IndexFunc(sets, IsCore); i >= 0 {
		sets[i].Annotations = labels.Merge(sets[i].Annotations, labels.Set{ContentsAnnotation: lines.String()})
	}
}

// variable is what may change on a set's way to the hub: the image, which a Template fills in, and the nulls of the
// second release's resources, which client-side apply strips.
var variable = regexp.MustCompile(`"image":"[^"]*"|image: \\+"[^\\]*|(?m)^[ -]*"?image"?: .*$|"\w+":null,|,?"\w+":null`)

// digest leaves out the requirements that fleet commands add to a selector.
func digest(set Set) string {
	hash := sha256.New()
	fmt.Fprintln(hash, set.Spec.ResourceApplyMode, set.Spec.ApplyBehavior, set.Spec.EnableResourceTemplates)
	for _, r := range guardrail.SelectorFrom(set.Spec.ClusterDeploymentSelector).Requirements() {
		if !strings.HasPrefix(r.Key, KeyPrefix) {
			fmt.Fprintln(hash, r.Key, r.Operator, r.Values)
		}
	}
	add := func(ref Ref, text string) {
		if ref.Kind == "DaemonSet" || ref.Kind == hypershift.PolicyKind || strings.Contains(text, `":null`) {
			text = variable.ReplaceAllString(text, "")
		}
		fmt.Fprintln(hash, text)
	}
	for _, resource := range set.Spec.Resources {
		add(RefOf(resource), string(resource.Raw))
	}
	for _, p := range set.Spec.Patches {
		add(TargetOf(p), p.Patch)
	}
	return fmt.Sprintf("%.4x", hash.Sum(nil))
}

// Strays are the names of the sets by which a hub differs from what was last rendered for it.
type Strays struct {
	// Stale sets are left from an earlier release. An empty one does no harm, and is not counted.
	Stale []string `json:"stale,omitempty"`
	// Unapplied sets are missing, or are not as they were rendered.
	Unapplied []string `json:"unapplied,omitempty"`
}

// FindStrays compares a fleet's sets on a hub with ContentsAnnotation. Earlier releases wrote none, and have no strays.
func FindStrays(onHub []Set) (strays Strays) {
	listed := map[string]string{}
	for _, core := range Filter(onHub, IsCore) {
		for line := range strings.Lines(core.Annotations[ContentsAnnotation]) {
			name, sum, _ := strings.Cut(strings.TrimSpace(line), " ")
			listed[name] = sum
		}
	}
	if len(listed) == 0 {
		return strays
	}
	for _, set := range onHub {
		if sum, found := listed[shortName(set.Name)]; found {
			listed[set.Name] = sum
			delete(listed, shortName(set.Name))
		}
		if role := set.Labels[RoleLabel]; listed[set.Name] == digest(set) {
			delete(listed, set.Name)
		} else if listed[set.Name] == "" && !IsEmpty(set) && (role == Apply || role == Prune) {
			strays.Stale = append(strays.Stale, set.Name)
		}
	}
	strays.Unapplied = slices.Sorted(maps.Keys(listed))
	return strays
}

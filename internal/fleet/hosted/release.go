// Package hosted makes hosted clusters members of a fleet. It lists them through their management clusters, and reads
// from a management cluster's sets what each should have.
package hosted

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/render/hypershift"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Release is what a management cluster's sets give its hosted clusters.
type Release struct {
	// Set is the one that holds the policy.
	Set *predict.Set
	// Name is that of the Package. Server and Digest are empty where another system's package has none.
	Name, Package, Server, Digest string

	ring string
	// packed are the pieces of the contents.
	packed []*predict.Object
	once   sync.Once
	parsed *hypershift.Contents
	sets   predict.Sets
	err    error
}

// Releases finds each management cluster's Release, and reads each only once. It is not safe for concurrent use.
type Releases struct {
	sets  predict.Sets
	known map[*predict.Set]*Release
}

// ReleasesIn is for a fleet's sets.
func ReleasesIn(sets predict.Sets) Releases {
	return Releases{slices.DeleteFunc(slices.Clone(sets), func(set *predict.Set) bool {
		return !strings.HasPrefix(set.Name, set.Fleet+"-"+syncset.Apply+"-"+syncset.HostedPart)
	}), map[*predict.Set]*Release{}}
}

// ReleasesOf is ReleasesIn for the fleet's sets among a hub's.
func ReleasesOf(sets []syncset.Set, fleet string) Releases {
	return ReleasesIn(predict.Parse(syncset.Filter(sets, func(set syncset.Set) bool {
		return set.Labels[syncset.FleetLabel] == fleet && strings.HasPrefix(syncset.PartOf(set), syncset.HostedPart)
	})))
}

// Of gives the release of a management cluster, or of a hosted cluster. It is nil for any other.
func (r Releases) Of(cluster inventory.Cluster) *Release {
	selecting := r.sets.For(cluster.Synced().Labels)
	if i := slices.IndexFunc(selecting, holdsPolicy); i >= 0 {
		return r.read(selecting[i], selecting)
	}
	return nil
}

// Name is that of the fleet's Package, or "" if the fleet has no hosted clusters.
func (r Releases) Name() string {
	if i := slices.IndexFunc(r.sets, holdsPolicy); i >= 0 {
		return newRelease(r.sets[i]).Name
	}
	return ""
}

func holdsPolicy(set *predict.Set) bool {
	return len(set.Objects) > 0 && set.Objects[0].Kind == hypershift.PolicyKind && !set.Objects[0].Inert
}

func (r Releases) read(set *predict.Set, selecting predict.Sets) *Release {
	if r.known[set] == nil {
		release := newRelease(set)
		for _, part := range selecting {
			release.packed = append(release.packed, slices.DeleteFunc(slices.Clone(part.Objects), func(o *predict.Object) bool { return o.Kind != "ConfigMap" })...)
		}
		slices.SortFunc(release.packed, func(a, b *predict.Object) int { return strings.Compare(a.Name, b.Name) })
		r.known[set] = release
	}
	return r.known[set]
}

// templateField finds a value in an ObjectTemplate's template, which is not YAML until it has been run. Only a Package's
// spec has an image, and only its config has one that is indented further.
var templateField = regexp.MustCompile(`(?m)^( +)(image|contents): ["']?([^"'\s]*)`)

func newRelease(set *predict.Set) *Release {
	var policy struct {
		Spec struct {
			Templates []struct {
				ObjectDefinition struct {
					Metadata struct{ Name string }
					Spec     struct {
						Template, Image string
						Config          struct{ Image string }
					}
				}
			} `json:"object-templates"`
		}
	}
	_ = json.Unmarshal(set.Objects[0].JSON, &policy) // What cannot be read matches no Package.
	release := &Release{Set: set, ring: set.Ring}
	for _, entry := range policy.Spec.Templates[:min(1, len(policy.Spec.Templates))] {
		object := entry.ObjectDefinition
		release.Name, release.Package, release.Server = object.Metadata.Name, object.Spec.Image, object.Spec.Config.Image
		for _, field := range templateField.FindAllStringSubmatch(object.Spec.Template, -1) {
			switch {
			case field[2] == "contents":
				release.Digest = field[3]
			case len(field[1]) == 2:
				release.Package = field[3]
			default:
				release.Server = field[3]
			}
		}
	}
	return release
}

// Lacks says what keeps a hosted cluster from having the release at work, or is empty. It has failed if waiting will not help.
func (r *Release) Lacks(guest inventory.Cluster) (obstacle string, failed bool) {
	switch has := guest.Hosted.Installed; {
	case guest.IsStandIn():
		return "cannot list them, so give --skip-serving-check to trust Hive: " + guest.Hosted.Unlisted.Error(), false
	case has.Package == "":
		return fmt.Sprintf("it has no Package %s; the management cluster's %s says whether ACM has tried", r.Name, r.Set.Objects[0].Ref), false
	case has.Package != r.Package:
		return "its Package has another image, " + has.Package, false
	case has.Server != r.Server || has.Contents != r.Digest:
		return "its Package has another server image or configuration", false
	default:
		return has.Obstacle, has.Failed
	}
}

// ErrNoContents is the error of a release that a takeover has carried over from another system.
var ErrNoContents = errors.New("it has the package from before the takeover, and the hub does not know what that holds; run `guardbee fleet adopt`")

// Contents is what the package holds.
func (r *Release) Contents() (*hypershift.Contents, error) {
	r.once.Do(func() {
		if r.parsed, r.err = r.unpack(); r.err == nil {
			r.sets = predict.Parse(r.asSets())
		}
	})
	return r.parsed, r.err
}

func (r *Release) unpack() (contents *hypershift.Contents, err error) {
	if r.Digest == "" {
		return nil, ErrNoContents
	}
	var packed []byte
	for _, piece := range r.packed {
		var configMap corev1.ConfigMap
		err = errors.Join(err, json.Unmarshal(piece.JSON, &configMap))
		packed = append(packed, configMap.Data[syncset.ContentsKey]...)
	}
	text, unpacking := config.Unpack(packed, maxContentsBytes)
	if errors.Join(err, unpacking, json.Unmarshal(text, &contents)) != nil || contents == nil || contents.Digest != r.Digest {
		return nil, fmt.Errorf("the set %s does not say what its package holds; apply the release again", r.Set.Name)
	}
	return contents, nil
}

const maxContentsBytes = 64 << 20

// asSets makes sets that are on no hub, and that select hosted clusters by their own labels.
func (r *Release) asSets() (sets []syncset.Set) {
	for i, part := range r.parsed.Parts {
		for j, guests := range part.Guests {
			set := syncset.NewSet(r.Set.Fleet, syncset.Apply, fmt.Sprintf("package-%03d-%d", i, j), guardrail.SelectorFrom(guests))
			set.Labels[syncset.RingLabel] = r.ring
			for _, object := range part.Objects {
				set.Spec.Resources = append(set.Spec.Resources, syncset.Resource{Raw: object})
			}
			sets = append(sets, set)
		}
	}
	return sets
}

// Sets are the package's objects, as sets that select hosted clusters. There are none if Contents fails.
func (r *Release) Sets() predict.Sets {
	_, _ = r.Contents()
	return r.sets
}

// Localize gives objects from Sets the URL and the CA bundle that they have on one hosted cluster.
func (r *Release) Localize(guest inventory.Cluster, objects []manifests.Object) []manifests.Object {
	local := slices.Clone(objects)
	for i, object := range objects {
		if strings.HasSuffix(object.GetObjectKind().GroupVersionKind().Kind, "WebhookConfiguration") {
			local[i] = object.DeepCopyObject().(manifests.Object)
			text, _ := json.Marshal(object) // API objects always encode, and decode again.
			_ = json.Unmarshal(r.parsed.Localize(text, guest.Hosted.ControlPlane, guest.Hosted.Installed.ServiceCA), local[i])
		}
	}
	return local
}

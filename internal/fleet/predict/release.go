package predict

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Server finds the webhook server's DaemonSet among one cluster's sets, with the set that delivers it.
func (s Sets) Server() (*Set, *Object) {
	for _, set := range slices.Backward(s) {
		for _, object := range set.Objects {
			if object.Kind == "DaemonSet" && !object.Inert && set.Fleet != "" && set.updates(object) {
				return set, object
			}
		}
	}
	return nil, nil
}

// RingOrder lists the rings that a fleet's sets have, in the order of a rollout.
func RingOrder(sets []syncset.Set) (rings []string) {
	for _, set := range sets {
		for ring := range strings.SplitSeq(set.Annotations[syncset.RingsAnnotation], ",") {
			if ring != "" && !slices.Contains(rings, ring) {
				rings = append(rings, ring)
			}
		}
	}
	return rings
}

// Release is how people know a version of the sets.
type Release struct {
	// ID differs whenever what the sets deliver does, as it can under one tag.
	ID     string   `json:"id"`
	Tags   []string `json:"tags,omitempty"`
	Images []string `json:"images,omitempty"`
}

// ReleaseOf describes a fleet's sets, or those of one ring.
func ReleaseOf(sets []syncset.Set) (release Release) {
	add := func(list *[]string, value string) {
		if value != "" && !slices.Contains(*list, value) {
			*list = append(*list, value)
		}
	}
	sets, id := slices.Clone(sets), sha256.New()
	syncset.SortByName(sets)
	for _, set := range sets {
		fmt.Fprintln(id, set.Name, set.Spec.ClusterDeploymentSelector.String(), set.Spec.Patches)
		for _, resource := range set.Spec.Resources {
			id.Write(resource.Raw)
		}
		if _, server := Parse([]syncset.Set{set}).Server(); server != nil {
			add(&release.Tags, set.Labels["managed.openshift.io/gitHash"])
			for _, container := range decode[appsv1.DaemonSet](server.JSON).Spec.Template.Spec.Containers {
				add(&release.Images, container.Image)
			}
		}
	}
	release.ID = fmt.Sprintf("%.4x", id.Sum(nil))
	return release
}

// String reads like "1a2b3c4 (sets 9f3c07d2, image quay.io/acme/guardbee@sha256:...)".
func (r Release) String() string {
	return fmt.Sprintf("%s (sets %s, image %s)", cmp.Or(strings.Join(r.Tags, " and "), "untagged"), r.ID, cmp.Or(strings.Join(r.Images, " and "), "none"))
}

// servers are the images of a fleet's servers, each with whether its sets are of the layout before shared webhooks.
func (s Sets) servers() map[string]bool {
	images := map[string]bool{}
	for _, set := range s {
		for _, object := range set.Objects {
			if object.Kind == "DaemonSet" && !object.Inert && (set.Fleet != "" || transition.IsLegacyName(set.Name)) {
				pod := decode[appsv1.DaemonSet](object.JSON).Spec.Template
				for _, container := range pod.Spec.Containers {
					// Those servers read their configuration, if any, from a ConfigMap.
					images[container.Image] = !slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.DownwardAPI != nil })
				}
			}
		}
	}
	return images
}

func (s Sets) hasOlderServer() bool {
	return slices.Contains(slices.Collect(maps.Values(s.servers())), true)
}

// unfitImages finds the images that the old sets ran with the older layout, and the next would run with this one.
func unfitImages(old, next Sets) (mistakes []string) {
	ran, willRun := old.servers(), next.servers()
	for _, image := range slices.Sorted(maps.Keys(willRun)) {
		if older, known := ran[image]; known && older && !willRun[image] && !strings.Contains(image, "${") {
			mistakes = append(mistakes, fmt.Sprintf("the image %s is of a release before shared webhooks, and cannot serve these sets; "+
				"give each ring an image of this release, and use --ring or `fleet rollout` to keep later rings as they are", image))
		}
	}
	return mistakes
}

package hosted

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
	"unique"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/kube"
	"github.com/guardbee/guardbee/internal/render/hypershift"
	"github.com/guardbee/guardbee/pkg/syncset"
)

const (
	hostedClustersPath = "/apis/hypershift.openshift.io/v1beta1/hostedclusters"
	operatorPath       = "/apis/package-operator.run/v1alpha1"
)

// Each of these calls can return megabytes, and an emergency exception waits for the slowest.
var limits = hub.Limits{AtOnce: 16, Timeout: 10 * time.Second}

// List gives each hub of a reading the hosted clusters of the fleet. If more sets are given, their management clusters are asked too.
func List(ctx context.Context, reading hub.Reading, fleet string, more ...syncset.Set) hub.Reading {
	return Census{}.List(ctx, reading, fleet, more...)
}

// Census remembers, by the management cluster's ID, hosted clusters that all had their release. For whoever polls,
// those are not asked for again until their release changes, or the Census is cleared.
type Census map[string][]inventory.Cluster

// List is the function List.
func (c Census) List(ctx context.Context, reading hub.Reading, fleet string, more ...syncset.Set) hub.Reading {
	reading.Parts = slices.Clone(reading.Parts)
	each := make([]Census, len(reading.Parts))
	_ = hub.Together(reading.Parts, func(i int, part hub.Part) error { // None fails.
		each[i] = maps.Clone(c)
		reading.Parts[i].Guests = each[i].Guests(ctx, part.Hub, part.Clusters, ReleasesOf(part.Sets, fleet), ReleasesOf(more, fleet))
		return nil
	})
	for i, part := range reading.Parts {
		for _, cluster := range part.Clusters {
			if found, has := each[i][cluster.ID()]; has {
				c[cluster.ID()] = found
			}
		}
	}
	return reading
}

// Guests lists the hosted clusters of those clusters that have one of the releases. For a management cluster that does
// not answer, there is one stand-in.
func (c Census) Guests(ctx context.Context, h *hub.Hub, clusters []inventory.Cluster, releases ...Releases) []inventory.Cluster {
	var managers []inventory.Cluster
	var wanted []*Release
	for _, cluster := range clusters {
		if i := slices.IndexFunc(releases, func(r Releases) bool { return r.Of(cluster) != nil }); i >= 0 {
			managers, wanted = append(managers, cluster), append(wanted, releases[i].Of(cluster))
		}
	}
	found := make([][]inventory.Cluster, len(managers))
	for i, management := range managers {
		found[i] = []inventory.Cluster{standIn(management, errors.New("its management cluster was not asked"))}
	}
	hub.Each(ctx, len(managers), limits, func(ctx context.Context, i int) {
		if known, has := c[managers[i].ID()]; has && settled(known, managers[i], wanted[i]) {
			found[i] = known
		} else {
			found[i] = GuestsOf(ctx, h, managers[i], wanted[i].Name)
		}
	})
	for i, management := range managers {
		c[management.ID()] = found[i]
	}
	return slices.Concat(found...)
}

func settled(guests []inventory.Cluster, management inventory.Cluster, release *Release) bool {
	return management.Skipped == "" && !slices.ContainsFunc(guests, func(guest inventory.Cluster) bool {
		obstacle, _ := release.Lacks(guest)
		return obstacle != "" || guest.Skipped != ""
	})
}

func standIn(management inventory.Cluster, why error) inventory.Cluster {
	return inventory.Cluster{Hub: management.Hub, Name: "*", Skipped: management.Skipped, Hosted: &inventory.Hosted{Management: management, Unlisted: why}}
}

// GuestsOf makes two list calls on a management cluster, and two more for each of the first few Packages that have stopped working.
func GuestsOf(ctx context.Context, h *hub.Hub, management inventory.Cluster, packageName string) (guests []inventory.Cluster) {
	if management.Skipped != "" && management.Skipped != inventory.Paused {
		return []inventory.Cluster{standIn(management, errors.New("its management cluster is "+string(management.Skipped)))}
	}
	err := h.Visit(ctx, management, func(access *rest.Config) error {
		client, err := kube.New(access)
		if err != nil {
			return err
		}
		packages, err := packagesOn(ctx, client, packageName)
		if err != nil {
			return err
		}
		_, err = kube.List(ctx, client, hostedClustersPath, func(found *hostedCluster) error {
			guests = append(guests, found.member(management, packages))
			return nil
		})
		return err
	})
	if err != nil {
		return []inventory.Cluster{standIn(management, err)}
	}
	return guests
}

type hostedCluster struct {
	Metadata struct {
		Namespace, Name, DeletionTimestamp string
		Labels                             labels.Set
	}
	Status struct {
		Kubeconfig struct{ Name string }
		Conditions []struct{ Type, Status string }
	}
}

func (h *hostedCluster) member(management inventory.Cluster, packages map[string]installed) inventory.Cluster {
	controlPlane := h.Metadata.Namespace + "-" + strings.ReplaceAll(h.Metadata.Name, ".", "-")
	has := packages[controlPlane]
	guest := inventory.Cluster{Hub: management.Hub, Namespace: h.Metadata.Namespace, Name: h.Metadata.Name, Skipped: management.Skipped,
		Labels: hypershift.GuestLabels(h.Metadata.Labels, has.version), KubeconfigSecret: h.Status.Kubeconfig.Name,
		Hosted: &inventory.Hosted{Management: management, ControlPlane: controlPlane, Installed: has.Installed}}
	switch {
	case h.Metadata.DeletionTimestamp != "":
		guest.Skipped = inventory.Deleting
	case guest.KubeconfigSecret == "":
		guest.Skipped = inventory.NotInstalled
	case !slices.Contains(h.Status.Conditions, struct{ Type, Status string }{"Available", "True"}):
		guest.Skipped = inventory.Unreachable
	}
	return guest
}

type installed struct {
	inventory.Installed
	version string
}

// maxExplained bounds the ObjectSets, of some 200 kB each, that one listing reads.
const maxExplained = 4

// packagesOn gives the Packages by namespace.
func packagesOn(ctx context.Context, client *kube.Client, name string) (map[string]installed, error) {
	list, err := kube.Receive[struct{ Items []operatorObject }](ctx,
		client.REST.Get().AbsPath(operatorPath, "packages").Param("fieldSelector", "metadata.name="+name))
	packages, explained := map[string]installed{}, 0
	for _, p := range list.Items {
		config, namespace := p.Spec.Config, p.Metadata.Namespace
		obstacle, failed, vague := p.obstacle()
		if vague && explained < maxExplained {
			explained, obstacle = explained+1, obstacle+newestRevision(ctx, client, namespace, name)
		}
		// Thousands of guests share a few of each.
		same := func(text string) string { return unique.Make(text).Value() }
		packages[namespace] = installed{inventory.Installed{Package: same(p.Spec.Image), Server: same(config.Image), Contents: same(config.Contents),
			ServiceCA: same(config.ServiceCA), Obstacle: strings.ReplaceAll(obstacle, namespace, "..."), Failed: failed,
			Unpacked: p.condition("Unpacked").Status == metav1.ConditionTrue && p.condition("Invalid").Status != metav1.ConditionTrue}, config.GuestVersion}
	}
	return packages, err
}

// operatorObject is a Package or an ObjectSet.
type operatorObject struct {
	Metadata struct {
		Namespace, Name   string
		Generation        int64
		CreationTimestamp metav1.Time
	}
	Spec struct {
		Image  string
		Config struct{ Image, Contents, ServiceCA, GuestVersion string }
	}
	Status struct{ Conditions []metav1.Condition }
}

// condition is empty unless it is about the object as it is now.
func (o *operatorObject) condition(name string) metav1.Condition {
	for _, c := range o.Status.Conditions {
		if c.Type == name && c.ObservedGeneration == o.Metadata.Generation {
			return c
		}
	}
	return metav1.Condition{}
}

// templateContext is what package-operator puts before a template's error: all of the Package's config, and its HostedCluster's metadata.
var templateContext = regexp.MustCompile(`(?s)^.*error calling fail: | with context map\[.*\]`)

// obstacle cannot go by Available alone, which stays true while an earlier revision works. It is vague if only an
// ObjectSet has the reason.
func (o *operatorObject) obstacle() (text string, failed, vague bool) {
	unpacked, progressing, available := o.condition("Unpacked"), o.condition("Progressing"), o.condition("Available")
	switch invalid := o.condition("Invalid"); {
	case invalid.Status == metav1.ConditionTrue:
		return "its package is invalid: " + templateContext.ReplaceAllString(invalid.Message, ""), true, false
	case unpacked.Status == metav1.ConditionFalse:
		return "its package cannot be pulled: " + unpacked.Message, true, false
	case unpacked.Status == "" || progressing.Status == "":
		return "package-operator has not yet acted on its Package as it is now", false, false
	case progressing.Status != metav1.ConditionFalse:
		return "its new revision is not at work: " + strings.TrimPrefix(progressing.Message, "Latest Revision is Unavailable: "), refused(progressing.Message), false
	case available.Status != metav1.ConditionTrue:
		return "its package has stopped working", true, true
	}
	return "", false, false
}

// refused reports whether a revision is held up by the guest's API server. Pods and phases take a while to start.
func refused(message string) bool {
	return strings.Contains(message, ` failed: `) && !strings.Contains(message, `Phase "deploy"`) && !strings.Contains(message, "no status reported")
}

// newestRevision is the reason that a Package's newest ObjectSet gives, after a colon, or else nothing.
func newestRevision(ctx context.Context, client *kube.Client, namespace, name string) string {
	list, err := kube.Receive[struct{ Items []operatorObject }](ctx, client.REST.Get().AbsPath(operatorPath, "namespaces", namespace, "objectsets").
		Param("labelSelector", "package-operator.run/instance="+name).SetHeader("Accept", "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1"))
	if err != nil || len(list.Items) == 0 {
		return ""
	}
	newest := slices.MaxFunc(list.Items, func(a, b operatorObject) int {
		return a.Metadata.CreationTimestamp.Compare(b.Metadata.CreationTimestamp.Time)
	})
	newest, err = kube.Receive[operatorObject](ctx, client.REST.Get().AbsPath(operatorPath, "namespaces", namespace, "objectsets", newest.Metadata.Name))
	if available := newest.condition("Available"); err == nil && available.Status == metav1.ConditionFalse {
		return ": " + available.Message
	}
	return ""
}

// Package status joins a hub's ClusterSyncs with its ClusterDeployments and a fleet's sets.
package status

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	hiveinternal "github.com/openshift/hive/apis/hiveinternal/v1alpha1"

	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/report"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// State is how far a cluster is from the sets on the hub.
type State string

// The states. Hive keeps the old status of a paused or unreachable cluster, so that status is ignored.
const (
	Current     State = "current"
	Pending     State = "pending"
	Failed      State = "failed"
	Paused      State = "paused"
	Unreachable State = "unreachable"
)

// Cluster is one cluster's status.
type Cluster struct {
	inventory.Cluster
	Ring  string
	State State
	// Behind are the sets that Hive has yet to apply to the cluster, or to remove from it.
	Behind   []string
	Failures []Failure
	// Awaiting is what a pending cluster is waiting for, if that is not Hive.
	Awaiting string
	// Sets are the fleet's sets that select the cluster.
	// A hosted cluster has in their place the objects that its Release gives it.
	Sets    predict.Sets
	Release *hosted.Release
}

// Failure is why one set failed. Its message leaves out what differs between clusters, so failures can be grouped.
type Failure struct {
	Set      string `json:"set"`
	Resource string `json:"resource,omitempty"`
	Message  string `json:"message"`
	// Cause is the same for the same failure under another release, whichever set then holds the object.
	Cause string `json:"-"`
}

// Of gives the status of each cluster that the fleet's sets select, or that still has one of them, and then
// of the hosted clusters that the snapshot lists.
func Of(snapshot hub.Snapshot, fleet string) []Cluster {
	own := syncset.Labelled(snapshot.Sets, syncset.FleetLabel, fleet)
	j := joiner{fleet: fleet, sets: map[string]*syncset.Set{}}
	for i, set := range snapshot.Sets {
		j.sets[set.Name] = &snapshot.Sets[i]
	}
	parsed := predict.Parse(own)
	var clusters []Cluster
	for _, cluster := range snapshot.Clusters {
		selecting := parsed.For(cluster.Labels)
		if status := j.join(cluster, selecting, snapshot.Syncs[cluster.ID()]); len(selecting) > 0 || len(status.Behind) > 0 {
			clusters = append(clusters, status)
		}
	}
	return append(clusters, ofGuests(snapshot.Guests, parsed)...)
}

// OfAll is Of for each hub that answered.
func OfAll(reading hub.Reading, fleet string) (clusters []Cluster) {
	for _, part := range reading.Parts {
		clusters = append(clusters, Of(part.Snapshot, fleet)...)
	}
	return clusters
}

type joiner struct {
	fleet string
	sets  map[string]*syncset.Set
}

// owns reports whether a set is the fleet's. For a set that has been deleted, only the name can tell.
func (j joiner) owns(name string) bool {
	if set := j.sets[name]; set != nil {
		return set.Labels[syncset.FleetLabel] == j.fleet
	}
	return strings.HasPrefix(name, j.fleet+"-"+syncset.Apply+"-") || strings.HasPrefix(name, j.fleet+"-"+syncset.Prune+"-")
}

func (j joiner) join(cluster inventory.Cluster, selecting predict.Sets, entries []hub.SyncEntry) Cluster {
	status := Cluster{Cluster: cluster, Ring: selecting.Ring(), Sets: selecting, State: Current}
	arrived := map[string]bool{}
	for _, entry := range entries {
		set, succeeded := selecting.Named(entry.Name), entry.Result == string(hiveinternal.SuccessSyncSetResult)
		switch {
		case set != nil && entry.ObservedGeneration == j.sets[entry.Name].Generation:
			if arrived[entry.Name] = succeeded; !succeeded {
				status.Failures = append(status.Failures, failure(entry, set, cluster))
			}
		case set == nil && j.owns(entry.Name):
			status.Behind = append(status.Behind, entry.Name)
			// Hive records no generation when it fails to clean up after a set.
			if !succeeded && entry.ObservedGeneration == 0 {
				status.Failures = append(status.Failures, failure(entry, nil, cluster))
			}
		}
	}
	for _, set := range selecting {
		if !arrived[set.Name] {
			status.Behind = append(status.Behind, set.Name)
		}
	}
	switch {
	case cluster.Skipped != "":
		status.State = stateWhen(cluster.Skipped)
	case len(status.Failures) > 0:
		status.State = Failed
	case len(status.Behind) > 0:
		status.State = Pending
	}
	return status
}

var (
	failedApply  = regexp.MustCompile(`^failed to (?:apply|decode) (resource|patch) (\d+): `)
	missingKind  = regexp.MustCompile(`no matches for kind "\w+"`)
	failedDelete = regexp.MustCompile(`(?i)^\[?failed to delete \S+, Kind=(\S+) /?(\S+): `)
	// kubectl's errors quote the entire patch, and with it the object's contents.
	quotedPatch = regexp.MustCompile(`(?s)error when (?:applying|creating) patch.*?\nfor: "[^"]*": `)
	particular  = regexp.MustCompile(`https?://[^\s"]+|\b\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?|\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\bapi\.[\w.-]+`)
)

const maxMessage, maxWholeMessage = 300, 8 << 10

func failure(entry hub.SyncEntry, set *predict.Set, cluster inventory.Cluster) Failure {
	f := Failure{Set: entry.Name, Message: entry.FailureMessage}
	if parts := failedApply.FindStringSubmatch(f.Message); parts != nil && set != nil {
		if i, err := strconv.Atoi(parts[2]); err == nil && parts[1] == "resource" && i < len(set.Objects) {
			f.Resource, f.Message = set.Objects[i].String(), f.Message[len(parts[0]):]
		} else if err == nil && parts[1] == "patch" && i < len(set.Patched) {
			f.Resource, f.Message = set.Patched[i].String(), f.Message[len(parts[0]):]
		}
	} else if parts := failedDelete.FindStringSubmatch(f.Message); parts != nil {
		f.Resource, f.Message = parts[1]+" "+parts[2], "cannot delete it: "+f.Message[len(parts[0]):]
	}
	f.Message = Generalize(quotedPatch.ReplaceAllString(f.Message, ""), cluster)
	// Where a cluster lacks a kind, it does not matter which object of that kind came first.
	f.Cause = cmp.Or(missingKind.FindString(entry.FailureMessage), f.Resource+": "+f.Message)
	return f
}

// Generalize leaves a cluster's name, addresses and UIDs out of a message, so that similar messages are equal.
// The result is one short line.
func Generalize(message string, cluster inventory.Cluster) string {
	return cut(GeneralizeWhole(message, cluster), maxMessage)
}

// GeneralizeWhole is Generalize for a report that must give the whole cause.
func GeneralizeWhole(message string, cluster inventory.Cluster) string {
	words := strings.Fields(particular.ReplaceAllString(message, "..."))
	for i, word := range words {
		if name := strings.Trim(word, `"',:`); name != "" && slices.Contains([]string{cluster.Name, cluster.Namespace, cluster.KubeconfigSecret}, name) {
			words[i] = "..."
		}
	}
	// A customer's own webhook can put any text here.
	return cut(report.Line(strings.Join(words, " ")), maxWholeMessage)
}

func cut(message string, length int) string {
	if len(message) > length {
		return strings.ToValidUTF8(message[:length], "") + "..."
	}
	return message
}

package hivesim

import (
	"errors"
	"fmt"
	"path"
	"slices"

	hiveinternal "github.com/openshift/hive/apis/hiveinternal/v1alpha1"
)

// Reference names an object on the cluster.
type Reference = hiveinternal.SyncResourceReference

// Verb is a kind of write.
type Verb string

const (
	Create Verb = "create"
	// Patch is a patch that changed the object.
	Patch Verb = "patch"
	// EmptyPatch is a patch that was sent and accepted, and left the resourceVersion as it was.
	EmptyPatch Verb = "empty-patch"
	Delete     Verb = "delete"
)

// Write is a request that the API server accepted.
type Write struct {
	Verb   Verb
	Set    string
	Object Reference
	// Patch is the body of a patch.
	Patch string
}

// String reads like "create ConfigMap default/settings".
func (w Write) String() string {
	return fmt.Sprintf("%s %s %s", w.Verb, w.Object.Kind, path.Join(w.Object.Namespace, w.Object.Name))
}

// Result is the outcome of one pass.
type Result struct {
	// Status is what Hive would store in the cluster's ClusterSync.
	Status hiveinternal.ClusterSyncStatus
	// Writes are in the order made.
	Writes []Write
}

// Only returns the writes that have one of verbs.
func (r Result) Only(verbs ...Verb) []Write {
	return slices.DeleteFunc(slices.Clone(r.Writes), func(w Write) bool { return !slices.Contains(verbs, w.Verb) })
}

// Changes returns the writes that changed the cluster.
func (r Result) Changes() []Write { return r.Only(Create, Patch, Delete) }

// Err joins the failures of all sets.
func (r Result) Err() error {
	var errs []error
	for _, status := range r.Status.SelectorSyncSets {
		if status.Result != hiveinternal.SuccessSyncSetResult {
			errs = append(errs, fmt.Errorf("%s: %s", status.Name, status.FailureMessage))
		}
	}
	return errors.Join(errs...)
}

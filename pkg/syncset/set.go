package syncset

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// The labels that tell guardbee's sets apart on a hub.
const (
	// FleetLabel is the configured prefix of the sets' names.
	FleetLabel = "guardbee.managed.openshift.io/fleet"
	// RoleLabel is Apply or Prune.
	RoleLabel = "guardbee.managed.openshift.io/role"
	// RingLabel is on apply sets only.
	RingLabel = "guardbee.managed.openshift.io/ring"
	// PurposeLabel is on the sets that exist only while one release gives way to another.
	PurposeLabel = "guardbee.managed.openshift.io/purpose"
)

// RingsAnnotation lists the release's rings in order, so that a rollout needs no configuration.
const RingsAnnotation = "guardbee.managed.openshift.io/rings"

// Set is short for Hive's type.
type Set = hivev1.SelectorSyncSet

// The roles of a set. They are part of its name, and Hive takes sets in order of name, so on each
// pass the real objects are there before their stubs are looked for.
const (
	// Apply sets hold the real objects, and never delete or recreate one.
	Apply = "apply"
	// Prune sets hold stubs, and never change an object. Hive deletes what leaves them.
	Prune = "prune"
)

// maxSetBytes is under etcd's limit, with room for what the hub adds.
const maxSetBytes = 1280 << 10

// add makes a set for each selector of a region. A prune set has no ring.
func (r *renderer) add(role, part, ring string, clusters region.Region, objects []manifests.Object) {
	resources, err := Embed(objects)
	if err != nil {
		r.err = errors.Join(r.err, fmt.Errorf("the set for %s: %w", part, err))
	}
	for i, selector := range clusters {
		set := NewSet(r.fleet.Names.Sets, role, part, selector, resources)
		set.Labels["managed.openshift.io/gitHash"] = "${IMAGE_TAG}"
		set.Labels["managed.openshift.io/gitRepoName"] = "${REPO_NAME}"
		if role == Apply {
			set.Labels[RingLabel] = ring
			set.Annotations = map[string]string{RingsAnnotation: r.ringOrder()}
			// The last ring's sets have plain names, so a fleet that takes up rings edits them in place.
			if ring != r.lastRing() {
				set.Name += ".ring-" + ring
			}
		}
		if i > 0 {
			set.Name += PieceSuffix(selector.String())
		}
		r.sets = append(r.sets, set)
	}
}

func NewSet(fleet, role, part string, selector *guardrail.Selector, resources []runtime.RawExtension) Set {
	set := Set{
		TypeMeta: setKind,
		ObjectMeta: metav1.ObjectMeta{Name: fleet + "-" + role + "-" + part,
			Labels: map[string]string{"managed.openshift.io/osd": "true", FleetLabel: fleet, RoleLabel: role}},
		Spec: hivev1.SelectorSyncSetSpec{
			ClusterDeploymentSelector: *selector.LabelSelector(),
			SyncSetCommonSpec: hivev1.SyncSetCommonSpec{Resources: resources,
				ResourceApplyMode: hivev1.SyncResourceApplyMode, ApplyBehavior: hivev1.CreateOnlySyncSetApplyBehavior},
		},
	}
	if role == Apply {
		// Hive's default behaviour answers a refused update by deleting the object.
		set.Spec.ResourceApplyMode, set.Spec.ApplyBehavior = hivev1.UpsertResourceApplyMode, hivev1.CreateOrUpdateSyncSetApplyBehavior
	}
	return set
}

var setKind = metav1.TypeMeta{APIVersion: hivev1.SchemeGroupVersion.String(), Kind: "SelectorSyncSet"}

// PieceSuffix tells apart the sets of one region.
func PieceSuffix(identity string) string {
	return fmt.Sprintf(".x%.4x", sha256.Sum256([]byte(identity)))
}

func Embed(objects []manifests.Object) ([]runtime.RawExtension, error) {
	var resources []runtime.RawExtension
	size := 0
	for _, object := range objects {
		raw, err := withLastApplied(object)
		if err != nil {
			return nil, err
		}
		if size += len(raw); size > maxSetBytes {
			return nil, fmt.Errorf("its objects pass the limit of %d KiB at %s", maxSetBytes>>10, object.GetName())
		}
		resources = append(resources, runtime.RawExtension{Raw: raw})
	}
	return resources, nil
}

// withLastApplied adds the annotation without which CreateOrUpdate would never remove a field.
func withLastApplied(object manifests.Object) ([]byte, error) {
	fields, err := manifests.Fields(object)
	if err != nil {
		return nil, err
	}
	applied, err := compactJSON(outline(fields))
	if err != nil {
		return nil, err
	}
	if err := unstructured.SetNestedField(fields, string(applied), "metadata", "annotations", corev1.LastAppliedConfigAnnotation); err != nil {
		return nil, err
	}
	return compactJSON(fields)
}

// bulky are the fields whose text the annotation leaves out. A three-way patch reads only which
// fields there were, and their text would take a set past the 256 KiB that `oc apply` can manage.
var bulky = []string{"expression", "messageExpression", "message", manifests.ConfigurationKey}

// atomic are the lists that a patch replaces whole, so the annotation need not hold their entries.
var atomic = []string{"validations", "auditAnnotations", "resourceRules", "rules", "groups"}

func outline(value any) any {
	switch value := value.(type) {
	case map[string]any:
		copied := make(map[string]any, len(value))
		for key, field := range value {
			switch {
			case slices.Contains(bulky, key):
				copied[key] = ""
			case slices.Contains(atomic, key):
				copied[key] = []any{}
			default:
				copied[key] = outline(field)
			}
		}
		return copied
	case []any:
		copied := make([]any, len(value))
		for i, item := range value {
			copied[i] = outline(item)
		}
		return copied
	}
	return value
}

func compactJSON(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}

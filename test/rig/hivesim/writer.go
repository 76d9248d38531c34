package hivesim

import (
	"context"
	"errors"
	"fmt"
	"time"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"
)

const (
	managedLabel = "hive.openshift.io/managed"
	// deletionTimeout bounds a forced replacement. Hive itself waits for ever.
	deletionTimeout = time.Minute
)

// writer makes and records the writes of one pass.
type writer struct {
	client client.Client
	set    string
	writes []Write
}

func (w *writer) record(verb Verb, object *unstructured.Unstructured, patch []byte) {
	w.writes = append(w.writes, Write{Verb: verb, Set: w.set, Object: referenceTo(object), Patch: string(patch)})
}

func (w *writer) apply(ctx context.Context, desired *unstructured.Unstructured, behavior hivev1.SyncSetApplyBehavior) error {
	desired.SetLabels(labels.Merge(desired.GetLabels(), labels.Set{managedLabel: "true"}))
	namespaced, err := w.client.IsObjectNamespaced(desired)
	if err != nil {
		return err
	}
	if !namespaced {
		desired.SetNamespace("")
	} else if desired.GetNamespace() == "" {
		desired.SetNamespace(metav1.NamespaceDefault)
	}

	var owner client.FieldOwner
	force := false
	switch behavior {
	case hivev1.CreateOnlySyncSetApplyBehavior:
		owner = "hive4-clustersync"
	case hivev1.CreateOrUpdateSyncSetApplyBehavior:
		owner = "hive5-clustersync"
	default:
		owner, force = "hive6-clustersync", true
		if err := setLastApplied(desired); err != nil {
			return err
		}
	}

	var current *unstructured.Unstructured
	err = retry.RetryOnConflict(retry.DefaultRetry, func() (err error) {
		if current, err = w.get(ctx, desired); err != nil || behavior == hivev1.CreateOnlySyncSetApplyBehavior {
			return err
		}
		return w.patch(ctx, current, desired, owner)
	})
	switch {
	case apierrors.IsNotFound(err):
		return w.create(ctx, desired, owner)
	case force && (apierrors.IsInvalid(err) || apierrors.IsConflict(err)):
		return w.replace(ctx, current, desired, owner)
	}
	return err
}

// setLastApplied stores the manifest in itself, as kubectl apply does.
func setLastApplied(object *unstructured.Unstructured) error {
	annotations := labels.Merge(object.GetAnnotations(), nil)
	delete(annotations, corev1.LastAppliedConfigAnnotation)
	object.SetAnnotations(annotations)
	manifest, err := object.MarshalJSON()
	if err != nil {
		return err
	}
	annotations[corev1.LastAppliedConfigAnnotation] = string(manifest)
	object.SetAnnotations(annotations)
	return nil
}

func (w *writer) get(ctx context.Context, like *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(like.GroupVersionKind())
	return object, w.client.Get(ctx, client.ObjectKeyFromObject(like), object)
}

func (w *writer) create(ctx context.Context, object *unstructured.Unstructured, owner client.FieldOwner) error {
	object = object.DeepCopy()
	object.SetResourceVersion("")
	if err := w.client.Create(ctx, object, owner); err != nil {
		return err
	}
	w.record(Create, object, nil)
	return nil
}

func (w *writer) patch(ctx context.Context, current, desired *unstructured.Unstructured, owner client.FieldOwner) error {
	patchType, patch, err := threeWayPatch(current, desired)
	if err != nil || string(patch) == "{}" {
		return err
	}
	return w.send(ctx, current, patchType, patch, owner)
}

var patchTypes = map[string]types.PatchType{
	"": types.StrategicMergePatchType, "strategic": types.StrategicMergePatchType, "merge": types.MergePatchType, "json": types.JSONPatchType,
}

// sendPatch is kubectl patch. It fails if the object is missing, and never forces.
func (w *writer) sendPatch(ctx context.Context, patch hivev1.SyncObjectPatch) error {
	body, err := yaml.YAMLToJSON([]byte(patch.Patch))
	if err != nil {
		return err
	}
	current, err := w.get(ctx, objectOf(Reference{APIVersion: patch.APIVersion, Kind: patch.Kind, Namespace: patch.Namespace, Name: patch.Name}))
	if err != nil {
		return err
	}
	return w.send(ctx, current, patchTypes[patch.PatchType], body, "hive7-clustersync")
}

func objectOf(r Reference) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	object.SetAPIVersion(r.APIVersion)
	object.SetKind(r.Kind)
	object.SetNamespace(r.Namespace)
	object.SetName(r.Name)
	return object
}

func (w *writer) send(ctx context.Context, current *unstructured.Unstructured, patchType types.PatchType, patch []byte, owner client.FieldOwner) error {
	patched := current.DeepCopy()
	if err := w.client.Patch(ctx, patched, client.RawPatch(patchType, patch), owner); err != nil {
		return err
	}
	verb := Patch
	if patched.GetResourceVersion() == current.GetResourceVersion() {
		verb = EmptyPatch
	}
	w.record(verb, patched, patch)
	return nil
}

// threeWayPatch is strategic for Kubernetes' own kinds, and a JSON merge patch for the rest. Only
// fields in the stored object's last-applied annotation are ever removed.
func threeWayPatch(current, desired *unstructured.Unstructured) (types.PatchType, []byte, error) {
	lastApplied := []byte(current.GetAnnotations()[corev1.LastAppliedConfigAnnotation])
	currentJSON, currentErr := current.MarshalJSON()
	desiredJSON, desiredErr := desired.MarshalJSON()
	if err := errors.Join(currentErr, desiredErr); err != nil {
		return "", nil, err
	}
	typed, err := scheme.Scheme.New(desired.GroupVersionKind())
	if err != nil {
		patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(lastApplied, desiredJSON, currentJSON)
		return types.MergePatchType, patch, err
	}
	mergeKeys, err := strategicpatch.NewPatchMetaFromStruct(typed)
	if err != nil {
		return "", nil, err
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(lastApplied, desiredJSON, currentJSON, mergeKeys, true)
	return types.StrategicMergePatchType, patch, err
}

// replace is kubectl's --force: delete, wait, create, and put the old object back if that fails.
func (w *writer) replace(ctx context.Context, current, desired *unstructured.Unstructured, owner client.FieldOwner) error {
	if err := w.delete(ctx, current, client.PropagationPolicy(metav1.DeletePropagationBackground)); err != nil {
		return err
	}
	err := wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, deletionTimeout, true, func(ctx context.Context) (bool, error) {
		_, err := w.get(ctx, current)
		return apierrors.IsNotFound(err), client.IgnoreNotFound(err)
	})
	if err != nil {
		return fmt.Errorf("waiting for the forced deletion of %s %s: %w", current.GetKind(), current.GetName(), err)
	}
	if err := w.create(ctx, desired, owner); err != nil {
		return errors.Join(err, w.create(ctx, current, owner))
	}
	return nil
}

func (w *writer) delete(ctx context.Context, object *unstructured.Unstructured, options ...client.DeleteOption) error {
	if err := w.client.Delete(ctx, object.DeepCopy(), options...); err != nil {
		return client.IgnoreNotFound(err)
	}
	w.record(Delete, object, nil)
	return nil
}

// deleteAllBut deletes what is recorded and not wanted, and returns what stays on record.
func (w *writer) deleteAllBut(ctx context.Context, recorded, wanted []Reference) ([]Reference, error) {
	var left []Reference
	var errs []error
	for _, r := range recorded {
		if !contains(wanted, r) {
			err := w.delete(ctx, objectOf(r))
			if err == nil {
				continue
			}
			errs = append(errs, fmt.Errorf("failed to delete %s, Kind=%s %s/%s: %w", r.APIVersion, r.Kind, r.Namespace, r.Name, err))
		}
		left = append(left, r)
	}
	return left, errors.Join(errs...)
}

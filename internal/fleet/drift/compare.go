package drift

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/guardbee/guardbee/internal/kube"
	"github.com/guardbee/guardbee/internal/render/manifests"
)

type record = map[string]any

const (
	monitoringGroup = "monitoring.coreos.com"
	injectsCA       = "service.beta.openshift.io/inject-cabundle"
	restartedAt     = "kubectl.kubernetes.io/restartedAt"
)

// compare gives the zero Change if the cluster has the object as it should. live is nil if it has yet to be read.
func compare(ctx context.Context, client *kube.Client, object manifests.Object, live *unstructured.Unstructured, fallbackCA string) (Change, error) {
	fields, err := manifests.Fields(object)
	if err != nil {
		return Change{}, err
	}
	wanted := &unstructured.Unstructured{Object: fields}
	if live == nil {
		live, err = send(ctx, client, http.MethodGet, wanted)
	}
	if apierrors.IsNotFound(err) {
		// A cluster may lack the monitoring kinds, and no guardrail depends on them.
		if kind := wanted.GroupVersionKind(); kind.Group == monitoringGroup {
			if served, err := serves(ctx, client, kind); !served {
				return Change{}, err
			}
		}
		keepCA(wanted, &unstructured.Unstructured{}, fallbackCA)
		return newChange(Missing, wanted), nil
	} else if err != nil {
		return Change{}, err
	}
	change := newChange(Altered, restored(wanted, live, fallbackCA))
	if change.Fields, err = alteredFields(ctx, client, wanted, change.subject, live); err != nil || len(change.Fields) == 0 {
		return Change{}, err
	}
	return change, nil
}

// restored is the live object with the wanted one's content. It keeps what the platform adds, and others' labels and annotations.
func restored(wanted, live *unstructured.Unstructured, fallbackCA string) *unstructured.Unstructured {
	next := live.DeepCopy()
	if wanted.GetKind() != "Namespace" {
		for _, content := range []string{"spec", "webhooks", "rules", "aggregationRule", "subjects", "data"} {
			delete(next.Object, content)
		}
	}
	for key, value := range wanted.Object {
		if key != "metadata" {
			next.Object[key] = runtime.DeepCopyJSONValue(value)
		}
	}
	set := labels.Merge(live.GetLabels(), wanted.GetLabels())
	delete(set, manifests.InertLabel)
	next.SetLabels(set)
	next.SetAnnotations(labels.Merge(live.GetAnnotations(), wanted.GetAnnotations()))
	keepCA(next, live, fallbackCA)
	restart := []string{"spec", "template", "metadata", "annotations", restartedAt}
	if when, found, _ := unstructured.NestedString(live.Object, restart...); found {
		_ = unstructured.SetNestedField(next.Object, when, restart...) // The wanted object is a workload too.
	}
	return next
}

func webhooksOf(object *unstructured.Unstructured) (webhooks []record) {
	entries, _ := object.Object["webhooks"].([]any)
	for _, entry := range entries {
		if webhook, is := entry.(record); is {
			webhooks = append(webhooks, webhook)
		}
	}
	return webhooks
}

func caOf(webhook record) string {
	ca, _, _ := unstructured.NestedString(webhook, "clientConfig", "caBundle")
	return ca
}

// injectedCA is one that service-ca has put into some of the objects, or "".
func injectedCA(objects []*unstructured.Unstructured) string {
	for _, object := range objects {
		for _, webhook := range webhooksOf(object) {
			if ca := caOf(webhook); ca != "" && object.GetAnnotations()[injectsCA] != "" {
				return ca
			}
		}
	}
	return ""
}

// keepCA gives each webhook that is rendered with no CA bundle the one that it has now. A webhook that is missing
// gets the fallback, so that it works before the cluster has injected one.
func keepCA(next, live *unstructured.Unstructured, fallback string) {
	stored := webhooksOf(live)
	for _, webhook := range webhooksOf(next) {
		ca := fallback
		if i := slices.IndexFunc(stored, func(w record) bool { return w["name"] == webhook["name"] }); i >= 0 {
			ca = caOf(stored[i])
		}
		if ca != "" && caOf(webhook) == "" {
			_ = unstructured.SetNestedField(webhook, ca, "clientConfig", "caBundle") // Every webhook has a clientConfig.
		}
	}
}

// alteredFields compares a live object with its restored version, and allows for defaults. Those of admission objects
// are few and fixed. For any other kind a dry run shows them, as in kubectl diff.
func alteredFields(ctx context.Context, client *kube.Client, wanted, next, live *unstructured.Unstructured) ([]string, error) {
	want, got := essence(next, wanted), essence(live, wanted)
	if wanted.GroupVersionKind().Group == registration.GroupName {
		return manifests.Differences(withoutDefaults(want), withoutDefaults(got)), nil
	}
	if len(manifests.Differences(want, got)) == 0 {
		return nil, nil
	}
	defaulted, err := send(ctx, client, http.MethodPut, next)
	if _, refused := errors.AsType[*apierrors.StatusError](err); refused {
		// Then an added field cannot be told from a default.
		return manifests.Differences(want, &unstructured.Unstructured{Object: within(got.Object, want.Object).(record)}), nil
	} else if err != nil {
		return nil, err
	}
	return manifests.Differences(essence(defaulted, wanted), got), nil
}

// essence is a copy of an object's content, with only those labels and annotations that guardbee sets.
func essence(object, wanted *unstructured.Unstructured) *unstructured.Unstructured {
	content := maps.Clone(object.Object)
	delete(content, "metadata")
	delete(content, "status")
	copied := (&unstructured.Unstructured{Object: content}).DeepCopy()
	only := func(has, ours map[string]string) map[string]string {
		maps.DeleteFunc(has, func(key, _ string) bool { return !labels.Set(ours).Has(key) && key != manifests.InertLabel })
		return has
	}
	copied.SetLabels(only(object.GetLabels(), wanted.GetLabels()))
	copied.SetAnnotations(only(object.GetAnnotations(), wanted.GetAnnotations()))
	return copied
}

var admissionDefaults = record{"scope": "*", "matchPolicy": "Equivalent", "failurePolicy": "Fail", "reinvocationPolicy": "Never",
	"port": int64(443), "timeoutSeconds": int64(10)}

// withoutDefaults edits an admission object, and also sorts the lists that Hive's patches may reorder to no effect.
func withoutDefaults(object *unstructured.Unstructured) *unstructured.Unstructured {
	var visit func(key string, value any)
	visit = func(key string, value any) {
		switch value := value.(type) {
		case record:
			for name, field := range value {
				if standard, has := admissionDefaults[name]; has && key != "matchLabels" && field == standard {
					delete(value, name)
				}
				visit(name, field)
			}
		case []any:
			if key == "webhooks" || key == "matchConditions" {
				slices.SortFunc(value, func(a, b any) int { return strings.Compare(nameOf(a), nameOf(b)) })
			}
			for _, item := range value {
				visit("", item)
			}
		}
	}
	visit("", object.Object)
	return object
}

func nameOf(entry any) string {
	fields, _ := entry.(record)
	return fmt.Sprint(fields["name"])
}

// within drops from a value the fields that another lacks.
func within(value, like any) any {
	switch value := value.(type) {
	case record:
		fields, _ := like.(record)
		for key, field := range value {
			if value[key] = within(field, fields[key]); fields[key] == nil {
				delete(value, key)
			}
		}
	case []any:
		items, _ := like.([]any)
		for i := range min(len(value), len(items)) {
			value[i] = within(value[i], items[i])
		}
	}
	return value
}

// doesNothing reports whether an object is a stub in fact, and not only by its label.
func doesNothing(object *unstructured.Unstructured) bool {
	stub := manifests.Inert(object).(*unstructured.Unstructured)
	return len(manifests.Differences(withoutDefaults(essence(stub, stub)), withoutDefaults(essence(object, stub)))) == 0
}

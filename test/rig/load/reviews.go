// Package load makes realistic reviews and sends them in bulk, for the benchmark and the fault tests.
package load

import (
	"fmt"
	"net/url"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Review is a body for one guardrail's path, and its right verdict.
type Review struct {
	Name, Guardrail, Path string
	Body                  []byte
	Allowed               bool
}

// NewReview writes a change as an API server would, with the metadata that stored objects carry.
func NewReview(name string, g guardrail.Guardrail, change offline.Change, allowed bool) Review {
	change.Object, change.OldObject = asStored(change.Object), asStored(change.OldObject)
	if change.Resource.Resource == "" {
		change.Resource = offline.ResourceOf(change.Subject().GroupVersionKind(), g.Match.Rules)
	}
	change.Query = url.Values{"fieldManager": {"kubectl-client-side-apply"}, "fieldValidation": {"Strict"}}
	return Review{Name: name, Guardrail: g.Name, Path: g.Webhook.Path, Body: must(review.Marshal(change.Admission())), Allowed: allowed}
}

// Customer is an ordinary user, with the groups that OpenShift gives one.
var Customer = offline.Caller("", "dedicated-admins", "system:authenticated:oauth")

func asStored(object *unstructured.Unstructured) *unstructured.Unstructured {
	if object == nil {
		return nil
	}
	object = object.DeepCopy()
	metadata := object.Object["metadata"].(map[string]any)
	metadata["managedFields"] = []any{map[string]any{"manager": "kubectl-client-side-apply", "operation": "Update", "apiVersion": object.GetAPIVersion(),
		"time": "2026-01-01T00:00:00Z", "fieldsType": "FieldsV1", "fieldsV1": fieldSet(object.Object, 5)}}
	metadata["uid"], metadata["resourceVersion"], metadata["creationTimestamp"] = "0b9a3f0e-5c1d-4c57-9a43-6f2d8e7b1a55", "48213977", "2026-01-01T00:00:00Z"
	return object
}

func fieldSet(value any, depth int) map[string]any {
	set := map[string]any{}
	if depth == 0 {
		return set
	}
	switch value := value.(type) {
	case map[string]any:
		for key, field := range value {
			set["f:"+key] = fieldSet(field, depth-1)
		}
	case []any:
		for _, item := range value {
			if entry, isMap := item.(map[string]any); isMap && entry["name"] != nil {
				set[fmt.Sprintf(`k:{"name":%q}`, entry["name"])] = fieldSet(entry, depth-1)
			}
		}
	}
	return set
}

// Object decodes a manifest.
func Object(manifest string) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	if err := object.UnmarshalJSON(must(yaml.YAMLToJSON([]byte(manifest)))); err != nil {
		panic(err)
	}
	return object
}

// Update is a customer adding a label.
func Update(object *unstructured.Unstructured) offline.Change {
	changed := object.DeepCopy()
	changed.SetLabels(map[string]string{"team": "blue"})
	return offline.Change{Caller: Customer, Object: changed, OldObject: object}
}

// ConfigMap holds about so many bytes of a configuration file.
func ConfigMap(namespace, name string, size int) *unstructured.Unstructured {
	const line = "upstream \"backend\" { server 192.0.2.10:8443 weight=5; keepalive 32; }\n"
	object := Object(fmt.Sprintf(`{apiVersion: v1, kind: ConfigMap, metadata: {namespace: %s, name: %s}}`, namespace, name))
	object.Object["data"] = map[string]any{"settings.conf": strings.Repeat(line, size/(len(line)+3)+1)}
	return object
}

// Pod has the tolerations and volumes that an API server adds, and about 1.9 KB for each container.
func Pod(containers int) *unstructured.Unstructured {
	var list, env []string
	for i := range 10 {
		env = append(env, fmt.Sprintf(`{name: SETTING_NUMBER_%d, value: "https://service-%[1]d.shop.svc.cluster.local:8443/api"}`, i))
	}
	for i := range containers {
		list = append(list, fmt.Sprintf(`{name: app-%d, image: "registry.example.com/shop/app@sha256:%064d", imagePullPolicy: IfNotPresent, env: [%s],
			ports: [{name: http, containerPort: 8080, protocol: TCP}], resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 256Mi}},
			readinessProbe: {httpGet: {path: /ready, port: 8080, scheme: HTTP}, timeoutSeconds: 1, periodSeconds: 10, failureThreshold: 3},
			securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}, terminationMessagePath: /dev/termination-log,
			volumeMounts: [{name: logs, mountPath: /logs}, {name: token, mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true}]}`,
			i, i, strings.Join(env, ", ")))
	}
	return Object(`{apiVersion: v1, kind: Pod, metadata: {namespace: shop, name: app-7d9f8b6c5d-x2k4q, labels: {app: shop, pod-template-hash: 7d9f8b6c5d}},
		spec: {containers: [` + strings.Join(list, ", ") + `], restartPolicy: Always, dnsPolicy: ClusterFirst, serviceAccountName: default,
			volumes: [{name: logs, hostPath: {path: /var/log/shop}}, {name: settings, configMap: {name: settings}},
				{name: token, projected: {sources: [{serviceAccountToken: {expirationSeconds: 3607, path: token}}]}}],
			tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300},
				{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}]},
		status: {phase: Pending, qosClass: Burstable}}`)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

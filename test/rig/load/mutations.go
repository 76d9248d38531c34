package load

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// podMutations are of the kinds that public policy libraries have. Each changes Pod.
var podMutations = []string{
	`{default: metadata.labels.team, value: blue}`,
	`{default: "metadata.annotations['example.com/namespace']", valueExpression: request.namespace}`,
	`{add: spec.tolerations, value: {key: example.com/tenant, operator: Exists}}`,
	`{default: "spec.nodeSelector['example.com/pool']", value: tenant}`,
	`{set: "allContainers[*].image", when: "current.startsWith('registry.example.com/')", valueExpression: "'mirror.example.com/' + current.substring(21)"}`,
	`{default: "allContainers[*].resources.limits.cpu", value: 500m}`,
	`{default: "allContainers[*].securityContext.runAsNonRoot", value: true}`,
	`{default: spec.securityContext.seccompProfile.type, value: RuntimeDefault}`,
	`{add: spec.imagePullSecrets, value: {name: mirror}}`,
	`{remove: "metadata.labels['pod-template-hash']"}`,
}

// PodMutations is a guardbee.yaml that adds so many guardrails, named mutation-0, mutation-1 and so on, each with one mutation of pods.
func PodMutations(count int) string {
	configuration := PodRules(0)
	for n := range count {
		mutation := fmt.Sprintf(`{default: "allContainers[*].resources.limits['example.com/device-%d']", value: 1}`, n)
		if n < len(podMutations) {
			mutation = podMutations[n]
		}
		configuration += fmt.Sprintf(`  - name: mutation-%d
    match: {rules: [{apiGroups: [""], resources: [pods]}], exceptNamespaces: [$managed]}
    mutations: [%s]
`, n, mutation)
	}
	return configuration
}

// MutatedPod is Pod as ten of those mutations leave it.
func MutatedPod(containers int) *unstructured.Unstructured {
	text := string(must(Pod(containers).MarshalJSON()))
	return Object(strings.NewReplacer(
		`"pod-template-hash":"7d9f8b6c5d"}`, `"team":"blue"},"annotations":{"example.com/namespace":"shop"}`,
		`"tolerations":[`, `"nodeSelector":{"example.com/pool":"tenant"},"securityContext":{"seccompProfile":{"type":"RuntimeDefault"}},`+
			`"imagePullSecrets":[{"name":"mirror"}],"tolerations":[`,
		`"tolerationSeconds":300}]`, `"tolerationSeconds":300},{"key":"example.com/tenant","operator":"Exists"}]`,
		"registry.example.com/", "mirror.example.com/", `"limits":{`, `"limits":{"cpu":"500m",`,
		`"allowPrivilegeEscalation"`, `"runAsNonRoot":true,"allowPrivilegeEscalation"`).Replace(text))
}

package enforcement_test

import (
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// required holds, by kind, the fields without which the real schema refuses an object.
var required = map[string]string{
	"ClusterVersion":       `{spec: {clusterID: 00000000-0000-4000-8000-000000000000}}`,
	"ClusterResourceQuota": `{spec: {selector: {}, quota: {}}}`,
	"NetNamespace":         `{netname: NAME, netid: 7}`,
	"Pod":                  `{spec: {containers: [{name: app, image: registry.example.com/app}]}}`,
	"ClusterRoleBinding":   `{roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}}`,
	"MachineSet":           `{spec: {replicas: 1}}`,
	"SecurityContextConstraints": `{allowHostDirVolumePlugin: false, allowHostIPC: false, allowHostNetwork: false, allowHostPID: false,
		allowHostPorts: false, allowPrivilegedContainer: false, readOnlyRootFilesystem: false,
		allowedCapabilities: [], defaultAddCapabilities: [], requiredDropCapabilities: [], volumes: [], priority: 0}`,
	"CustomResourceDefinition": `{spec: {group: GROUP, scope: Namespaced, names: {plural: PLURAL, kind: Sample},
		versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`,
	"ControlPlaneMachineSet": `{spec: {replicas: 3, selector: {}, template: {machineType: machines_v1beta1_machine_openshift_io,
		machines_v1beta1_machine_openshift_io: {spec: {}, metadata: {labels: {machine.openshift.io/cluster-api-cluster: c,
			machine.openshift.io/cluster-api-machine-role: master, machine.openshift.io/cluster-api-machine-type: master}}}}}}`,
}

// completed fills in what an object's schema requires, and leaves the rest as it is.
func completed(object *unstructured.Unstructured) *unstructured.Unstructured {
	if object == nil {
		return nil
	}
	base, found := required[object.GetKind()]
	if !found {
		base = "{}"
		if group := object.GroupVersionKind().Group; strings.HasSuffix(group, ".openshift.io") {
			base = "{spec: {}}"
		}
	}
	plural, group, _ := strings.Cut(object.GetName(), ".")
	base = strings.NewReplacer("NAME", object.GetName(), "PLURAL", plural, "GROUP", group).Replace(base)
	return merged(must(yaml.YAMLToJSON([]byte(base))), must(object.MarshalJSON()))
}

// rebased makes to what is really stored the edit that leads from before to after.
func rebased(after, before, stored *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	edit, err := jsonpatch.CreateMergePatch(must(before.MarshalJSON()), must(after.MarshalJSON()))
	if err != nil {
		return nil, err
	}
	return merged(must(stored.MarshalJSON()), edit), nil
}

func merged(base, patch []byte) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	if err := object.UnmarshalJSON(must(jsonpatch.MergePatch(base, patch))); err != nil {
		panic(err)
	}
	return object
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

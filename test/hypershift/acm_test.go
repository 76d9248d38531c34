package hypershift_test

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	clusterv1 "open-cluster-management.io/api/cluster/v1"
	clusterv1beta1 "open-cluster-management.io/api/cluster/v1beta1"
	clusterv1beta2 "open-cluster-management.io/api/cluster/v1beta2"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/hivesim"
	"github.com/guardbee/guardbee/test/rig/hostedsim"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// acmCRDs are Open Cluster Management's own, and stand-ins for the policy kinds, which it does not publish there, and for monitoring.
func acmCRDs(t *testing.T) []*controlplane.CRD {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "open-cluster-management.io/api").Output()
	require.NoError(t, err)
	crds := []*controlplane.CRD{
		controlplane.StandInCRD("policy.open-cluster-management.io/v1", "Policy", "policies", apiextensionsv1.NamespaceScoped),
		controlplane.StandInCRD("monitoring.coreos.com/v1", "ServiceMonitor", "servicemonitors", apiextensionsv1.NamespaceScoped),
		controlplane.StandInCRD("monitoring.coreos.com/v1", "PrometheusRule", "prometheusrules", apiextensionsv1.NamespaceScoped),
		controlplane.StandInCRD("policy.open-cluster-management.io/v1", "PlacementBinding", "placementbindings", apiextensionsv1.NamespaceScoped),
	}
	for _, file := range []string{
		"v1beta1/0000_02_clusters.open-cluster-management.io_placements.crd.yaml",
		"v1beta2/0000_01_clusters.open-cluster-management.io_managedclustersetbindings.crd.yaml",
	} {
		crd := &controlplane.CRD{}
		require.NoError(t, yaml.Unmarshal(sandbox.Read(t, strings.TrimSpace(string(module)), "cluster", file), crd))
		crds = append(crds, crd)
	}
	return crds
}

// deliver takes the Template through Hive to a service cluster, and then through each layer that it
// wraps. It returns the configuration that the Package ends up with.
func deliver(t *testing.T, serviceCluster *controlplane.Cluster, folder string, serviceCA []byte) map[string]any {
	sets, err := hivesim.Process(sandbox.Read(t, folder, "selectorsyncset.yaml.tmpl"), map[string]string{
		"REGISTRY_IMG": "registry.example.com/package", "IMAGE_DIGEST": "sha256:abc", "OPERATOR_IMAGE": "registry.example.com/guardbee", "IMAGE_TAG": "1234567"})
	require.NoError(t, err)
	require.NoError(t, serviceCluster.EnsureNamespaces(t.Context(), "openshift-acm-policies"))
	hive, labels := hivesim.New(serviceCluster.Client), map[string]string{"ext-hypershift.openshift.io/cluster-type": "management-cluster"}
	assert.Empty(t, hive.Sync(t.Context(), sets, labels).Changes())
	labels["ext-hypershift.openshift.io/cluster-type"] = "service-cluster"
	first := hive.Sync(t.Context(), sets, labels)
	require.NoError(t, first.Err())
	assert.Len(t, first.Changes(), len(sets[0].Spec.Resources))
	assert.Empty(t, hive.Reapply(t.Context(), sets, labels).Changes())
	assert.Empty(t, hive.Sync(t.Context(), nil, labels).Changes(), "losing the set must not uninstall")

	objects := sandbox.Resources(t, sets[0])
	placement := sandbox.One[clusterv1beta1.Placement](t, objects, "Placement")
	assert.Equal(t, []clusterv1beta1.Toleration{
		{Key: clusterv1.ManagedClusterTaintUnreachable, Operator: clusterv1beta1.TolerationOpExists},
		{Key: clusterv1.ManagedClusterTaintUnavailable, Operator: clusterv1beta1.TolerationOpExists},
	}, placement.Spec.Tolerations)
	assert.Equal(t, placement.Spec.ClusterSets[0], sandbox.One[clusterv1beta2.ManagedClusterSetBinding](t, objects, "ManagedClusterSetBinding").Spec.ClusterSet)

	configurationPolicy := wrapped(t, sandbox.OfKind(objects, "Policy")[0], "policy-templates")
	assertKeepsToItsOwnNamespace(t, objects, configurationPolicy.GetName())
	assert.Equal(t, "true", configurationPolicy.GetAnnotations()["policy.open-cluster-management.io/disable-templates"])
	prune, _, _ := unstructured.NestedString(configurationPolicy.Object, "spec", "pruneObjectBehavior")
	assert.Equal(t, "None", prune)

	objectTemplate := wrapped(t, configurationPolicy, "object-templates")
	authority := fmt.Sprintf(`{kind: ConfigMap, metadata: {name: openshift-service-ca.crt}, data: {service-ca.crt: %q}}`, serviceCA)
	operator := func(variable string) string {
		return `{kind: Deployment, metadata: {name: hosted-cluster-config-operator}, spec: {template: {spec: {containers: [
			{env: [{name: POD_NAME}, {name: ` + variable + `, value: 4.16.7}]}, {name: sidecar}]}}}}`
	}
	assert.Nil(t, packageConfig(t, objectTemplate, authority), "without the Deployment, the Package must stay as it is")
	assert.NotContains(t, packageConfig(t, objectTemplate, authority, operator("RENAMED"))["guestVersion"], "4")
	config := packageConfig(t, objectTemplate, authority, operator("OPENSHIFT_RELEASE_VERSION"))
	assert.Equal(t, map[string]any{"image": "registry.example.com/guardbee:1234567", "serviceca": string(serviceCA), "guestVersion": "4.16.7", "contents": ""}, config)
	return config
}

// assertKeepsToItsOwnNamespace allows one object in the namespace that teams share: the earlier Policy, emptied.
func assertKeepsToItsOwnNamespace(t *testing.T, objects []*unstructured.Unstructured, configurationPolicy string) {
	own := sandbox.OfKind(objects, "Namespace")[0].GetName()
	outside := slices.DeleteFunc(slices.Clone(objects), func(o *unstructured.Unstructured) bool { return o.GetNamespace() == own || o.GetName() == own })
	require.Len(t, outside, 1)
	assert.Equal(t, "openshift-acm-policies", outside[0].GetNamespace())
	earlier := wrapped(t, outside[0], "policy-templates")
	assert.Equal(t, "managed-cluster-validating-webhooks", earlier.GetName())
	assert.NotEqual(t, configurationPolicy, earlier.GetName())
	assert.Equal(t, map[string]any{"remediationAction": "enforce", "pruneObjectBehavior": "None", "object-templates": []any{}}, earlier.Object["spec"])
}

// packageConfig renders an ObjectTemplate as package-operator does, in a namespace that has these objects.
func packageConfig(t *testing.T, objectTemplate *unstructured.Unstructured, manifests ...string) map[string]any {
	present := map[string]hostedsim.Record{}
	for _, manifest := range manifests {
		object := sandbox.Object(t, manifest)
		present[object.GetKind()+" "+object.GetName()] = object.Object
	}
	made, err := hostedsim.Expand(objectTemplate, nil, func(_, kind, name string) hostedsim.Record { return present[kind+" "+name] })
	if errors.Is(err, hostedsim.ErrNoSource) {
		return nil
	}
	require.NoError(t, err)
	rendered, err := made.MarshalJSON()
	require.NoError(t, err)
	var pkg struct {
		Kind string
		Spec struct {
			Image  string
			Config map[string]any
		}
	}
	require.NoError(t, yaml.Unmarshal(rendered, &pkg))
	assert.Equal(t, "Package", pkg.Kind)
	assert.Equal(t, "registry.example.com/package@sha256:abc", pkg.Spec.Image)
	return pkg.Spec.Config
}

func wrapped(t *testing.T, policy *unstructured.Unstructured, list string) *unstructured.Unstructured {
	items, _, _ := unstructured.NestedSlice(policy.Object, "spec", list)
	require.Len(t, items, 1)
	return &unstructured.Unstructured{Object: items[0].(map[string]any)["objectDefinition"].(map[string]any)}
}

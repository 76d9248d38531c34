// Package fleettest makes fleets, releases and inventories for tests and benchmarks.
package fleettest

import (
	"bytes"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"testing"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"github.com/openshift/hive/apis/hive/v1/aws"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/pkg/webhooks"
)

// The cluster labels that tests vary.
const (
	Managed = "api.openshift.com/managed"
	Ingress = "ext-managed.openshift.io/legacy-ingress-support"
	Ring    = "example.com/ring"
)

// The built-in guardrails that Small keeps. The second ships with a selector on Ingress.
const (
	Ungated = "scc-validation"
	Gated   = "ingresscontroller-validation"
)

// LegacyTemplate stands in for that of managed-cluster-validating-webhooks.
//
//go:embed legacy.yaml
var LegacyTemplate []byte

// Values are the parameters of a release with this tag.
func Values(tag string) map[string]string {
	return map[string]string{"IMAGE_TAG": tag, "REGISTRY_IMG": "example.com/guardbee", "IMAGE_DIGEST": "sha256:" + tag}
}

// Legacy is LegacyTemplate, processed.
func Legacy(t testing.TB) []syncset.Set {
	t.Helper()
	sets, err := (&syncset.Reader{Stdin: bytes.NewReader(LegacyTemplate), Values: Values("old")}).Read(input.Stdin)
	require.NoError(t, err)
	return sets
}

// Small is a configuration with two guardrails, and the rings canary and rest.
func Small() config.File {
	file := config.File{APIVersion: config.APIVersion, Kind: config.Kind, Overrides: map[string]config.Override{},
		Rings: []config.Ring{{Name: "canary", Selector: guardrail.Where(guardrail.In(Ring, "canary"))}, {Name: "rest"}}}
	for _, g := range webhooks.All() {
		if g.Name == Ungated || g.Name == Gated {
			continue
		}
		off := config.Override{Switch: config.Switch{Enabled: new(false)}}
		if g.Placement.Gate() != nil {
			// A selector that no cluster of the fleet can meet spares tests its empty sets.
			off.Placement = &guardrail.Placement{Selector: guardrail.Where(guardrail.NotIn(Managed, "true"))}
		}
		file.Overrides[g.Name] = off
	}
	return file
}

// Own is a guardrail of a fleet's own.
func Own(name string) guardrail.Guardrail {
	return guardrail.Guardrail{Name: name, Description: "Widgets stay.",
		Match:  guardrail.Match{Scope: guardrail.Scope{Operations: guardrail.On(guardrail.Delete), Rules: guardrail.Resources("example.com", "widgets")}},
		Checks: []guardrail.Check{{Message: "widgets stay."}}}
}

// Load checks and resolves a configuration.
func Load(t testing.TB, file config.File) *config.Fleet {
	t.Helper()
	text, err := config.Marshal(file)
	require.NoError(t, err)
	fleet, err := config.Parse("guardbee.yaml", text)
	require.NoError(t, err)
	return fleet
}

// Release renders and processes a configuration.
func Release(t testing.TB, file config.File, tag string) []syncset.Set {
	t.Helper()
	return Processed(t, Load(t, file), tag)
}

// Processed renders a fleet's sets, with the Template's parameters filled in.
func Processed(t testing.TB, fleet *config.Fleet, tag string) []syncset.Set {
	t.Helper()
	sets, err := syncset.Render(fleet)
	require.NoError(t, err)
	sets, err = (&syncset.Reader{Values: Values(tag)}).Process(sets)
	require.NoError(t, err)
	return sets
}

// Labels are those of a managed 4.18 cluster, and more as key, value, key, value.
func Labels(more ...string) labels.Set {
	set := labels.Set{Managed: "true", guardrail.VersionLabel: "4.18"}
	for pair := range slices.Chunk(more, 2) {
		set[pair[0]] = pair[1]
	}
	return set
}

// Deployment is a ClusterDeployment that Hive would sync.
func Deployment(namespace, name string, set labels.Set) *hivev1.ClusterDeployment {
	return &hivev1.ClusterDeployment{
		TypeMeta:   metav1.TypeMeta{APIVersion: hivev1.SchemeGroupVersion.String(), Kind: "ClusterDeployment"},
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: maps.Clone(set)},
		Spec: hivev1.ClusterDeploymentSpec{
			ClusterName: name, BaseDomain: "example.com", Installed: true, Platform: hivev1.Platform{AWS: &aws.Platform{Region: "us-east-1"}},
			ClusterMetadata: &hivev1.ClusterMetadata{ClusterID: name, InfraID: name, AdminKubeconfigSecretRef: corev1.LocalObjectReference{Name: name + "-admin"}},
		},
		Status: hivev1.ClusterDeploymentStatus{Conditions: []hivev1.ClusterDeploymentCondition{{Type: hivev1.UnreachableCondition, Status: corev1.ConditionFalse}}},
	}
}

// Inventory is a list of varied clusters, the same on every call.
func Inventory(clusters int) *hivev1.ClusterDeploymentList {
	list := &hivev1.ClusterDeploymentList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "List"}}
	for i := range clusters {
		name := fmt.Sprint("cluster-", i)
		set := Labels(guardrail.VersionLabel, fmt.Sprint("4.", 14+i%7), "api.openshift.com/id", name, Ingress, fmt.Sprint(i%3 == 0), Managed, fmt.Sprint(i%23 != 22))
		if i%10 == 1 {
			set[Ring] = "canary"
		}
		if i%19 == 18 {
			set["ext-hypershift.openshift.io/cluster-type"] = "management-cluster"
		}
		list.Items = append(list.Items, *Deployment(fmt.Sprint("uhc-", i), name, set))
	}
	return list
}

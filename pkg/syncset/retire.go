package syncset

import (
	"slices"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/hypershift"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Retire makes a set stop installing a package through ACM's hubs, and leaves the package where it is: deleting an ACM
// Policy can uninstall it. It returns the ConfigurationPolicies that installed the package with this name or, given
// none, any package. Exceptions that came with one end.
func Retire(set Set, packageName string) (retired Set, installers []*unstructured.Unstructured) {
	retired = set
	retired.Spec.Resources = slices.Clone(set.Spec.Resources)
	for i, resource := range set.Spec.Resources {
		if ref := RefOf(resource); ref.Kind != "Policy" || ref.Group != "policy.open-cluster-management.io" {
			continue
		}
		policy, before := decode(resource), len(installers)
		var kept []any
		for _, entry := range nested(policy.Object, "policy-templates") {
			if inner := definitionIn(entry); installs(inner, packageName) {
				installers = append(installers, inner.DeepCopy())
				spec := inner.Object["spec"].(fields)
				spec["object-templates"], spec["pruneObjectBehavior"] = []any{}, "None"
			} else if inner.GetLabels()[config.ExceptionKey] != "" {
				continue
			}
			kept = append(kept, entry)
		}
		if len(installers) > before {
			policy.Object["spec"].(fields)["policy-templates"] = kept
			retired.Spec.Resources[i] = WithLastApplied(embed(policy))[0]
		}
	}
	retired.Spec.ResourceApplyMode, retired.Spec.ApplyBehavior = hivev1.UpsertResourceApplyMode, hivev1.CreateOrUpdateSyncSetApplyBehavior
	return retired, installers
}

// Carried is the apply set that gives the clusters of a hosted prune set one of Retire's policies, in place of the fleet's own.
func Carried(pruned Set, installer *unstructured.Unstructured) Set {
	policy, own := installer.DeepCopy(), RefOf(pruned.Spec.Resources[0])
	policy.SetNamespace(own.Namespace)
	policy.SetName(own.Name)
	spec := policy.Object["spec"].(fields)
	spec["pruneObjectBehavior"], spec["remediationAction"] = "None", "enforce"
	set := NewSet(pruned.Labels[FleetLabel], Apply, HostedPart, guardrail.SelectorFrom(pruned.Spec.ClusterDeploymentSelector))
	set.Spec.Resources = embed(policy)
	return set
}

func installs(policy *unstructured.Unstructured, packageName string) bool {
	return policy.GetKind() == hypershift.PolicyKind && policy.GetLabels()[config.ExceptionKey] == "" &&
		slices.ContainsFunc(nested(policy.Object, "object-templates"), func(entry any) bool {
			object := definitionIn(entry)
			return object.GroupVersionKind().Group == "package-operator.run" && (packageName == "" || object.GetName() == packageName)
		})
}

func nested(policy fields, list string) []any {
	spec, _ := policy["spec"].(fields)
	entries, _ := spec[list].([]any)
	return entries
}

// definitionIn is the object itself, and no copy.
func definitionIn(entry any) *unstructured.Unstructured {
	wrapper, _ := entry.(fields)
	definition, _ := wrapper["objectDefinition"].(fields)
	return &unstructured.Unstructured{Object: definition}
}

// RemovalName is that of a fleet's Removal.
func RemovalName(fleet string) string { return fleet + "-removal-" + HostedPart }

// Removal has the management clusters with a label delete a package from every control plane. It is in no release.
func Removal(fleet, packageName, label string) Set {
	var unwanted []any
	for _, kind := range []string{"ObjectTemplate", "Package"} {
		unwanted = append(unwanted, fields{"complianceType": "mustnothave",
			"objectDefinition": fields{"apiVersion": "package-operator.run/v1alpha1", "kind": kind, "metadata": fields{"name": packageName}}})
	}
	return Synced(RemovalName(fleet), guardrail.Where(guardrail.In(label, packageName)), []manifests.Object{&unstructured.Unstructured{Object: fields{
		"apiVersion": "policy.open-cluster-management.io/v1", "kind": hypershift.PolicyKind,
		"metadata": fields{"namespace": PolicyNamespace, "name": fleet + "-removal"},
		"spec": fields{"remediationAction": "enforce", "object-templates": unwanted,
			"namespaceSelector": fields{"matchLabels": fields{"hypershift.openshift.io/hosted-control-plane": "true"}}},
	}}})
}

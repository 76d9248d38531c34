package syncset

import (
	"slices"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/hypershift"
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

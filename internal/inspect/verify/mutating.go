package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/kube"
	"github.com/guardbee/guardbee/internal/render/manifests"
)

var mutatingResources = map[string]string{
	"MutatingAdmissionPolicy":        "mutatingadmissionpolicies",
	"MutatingAdmissionPolicyBinding": "mutatingadmissionpolicybindings",
}

func kindOf(object manifests.Object) string { return object.GetObjectKind().GroupVersionKind().Kind }

func isMutatingPolicy(object manifests.Object) bool { return mutatingResources[kindOf(object)] != "" }

// compareMutating compares a guardrail's mutating policy and its binding. No probe can single them out, since the
// webhook makes whatever change they leave undone.
func (e *expectation) compareMutating(ctx context.Context, client *kube.Inspector) (results []Result) {
	for _, want := range e.mutatingPolicy {
		var err error
		live := &unstructured.Unstructured{}
		// Kubernetes 1.34 and 1.35 can serve them as beta.
		for _, version := range []string{"v1", "v1beta1"} {
			resource := registration.Resource(mutatingResources[kindOf(want)]).WithVersion(version)
			if err = client.Get(ctx, resource, "", want.GetName(), &live.Object); !apierrors.IsNotFound(err) {
				break
			}
		}
		what := fmt.Sprintf("the %s %s", kindOf(want), want.GetName())
		changed := slices.DeleteFunc(manifests.Differences(want, live), func(path string) bool { return !strings.HasPrefix(path, "spec") })
		switch {
		case apierrors.IsNotFound(err):
			results = append(results, failed("%s %s", what, isMissing))
		case err != nil:
			results = append(results, failed("cannot read %s: %v", what, err))
		case isInert(live):
			results = append(results, failed("%s %s", what, isStub))
		case len(changed) > 0:
			results = append(results, failed("%s differs from what this configuration renders, in %s", what, strings.Join(changed, ", ")))
		}
	}
	if len(results) == 0 && len(e.mutatingPolicy) > 0 {
		results = []Result{{Status: Passed}}
	}
	for i := range results {
		results[i].Guardrail, results[i].Form = e.Name, Policy
	}
	return results
}

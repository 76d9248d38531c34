package hypershift

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

const (
	ownNamespace    = "guardbee-acm"
	sharedNamespace = "openshift-acm-policies"
	// ACM labels each copy of a policy with NAMESPACE.NAME. The name in ownNamespace, with its suffix, is the shorter.
	maxPolicyName = 63 - len(sharedNamespace+".")
)

// ForServiceClusters renders the objects by which ACM's hubs deliver one ring's package, and the declared exceptions, to
// all their management clusters. The name is that of the Policy which they take over from.
func ForServiceClusters(fleet *config.Fleet) (name string, _ []manifests.Object, _ error) {
	if name = fleet.Names.Sets; name == "guardbee" {
		// Reusing this name replaces that project's set and empties its ACM policy. Deleting either would uninstall its package.
		name = "managed-cluster-validating-webhooks"
	}
	if len(name) > maxPolicyName {
		return "", nil, fmt.Errorf("names.sets also names the ACM policy, which can have at most %d characters, and %q has %d", maxPolicyName, name, len(name))
	}
	if strings.ContainsAny(fleet.Image, "${}") {
		return "", nil, fmt.Errorf("the ring's image, %s, contains a parameter, and the package's Template gives its parameters other meanings; write the image in full", fleet.Image)
	}
	var policies []string
	add := func(policy *unstructured.Unstructured, err error) error {
		if err != nil {
			return err
		}
		text, err := policy.MarshalJSON()
		policies = append(policies, strings.TrimSpace(string(text)))
		return err
	}
	err := add(PackagePolicy(fleet, "${REGISTRY_IMG}@${IMAGE_DIGEST}", cmp.Or(fleet.Image, "${OPERATOR_IMAGE}:${IMAGE_TAG}"), ""))
	for _, e := range fleet.Exceptions {
		if err == nil && ReachesGuests(fleet, e) {
			err = add(ExceptionPolicy(fleet, e.ID(), e, nil))
		}
	}
	if err != nil {
		return "", nil, err
	}
	objects, err := manifests.FromSkeleton[[]*unstructured.Unstructured]("acm.yaml.tmpl", struct {
		Name, Namespace, Predecessor, SharedNamespace string
		Policies                                      []string
	}{fleet.Names.Sets + "-package", ownNamespace, name, sharedNamespace, policies})
	if err != nil {
		return "", nil, err
	}
	return name, manifests.AsObjects(*objects), nil
}

// ReachesGuests reports whether a valid exception has yet to end, and is from a guardrail that hosted clusters can get.
func ReachesGuests(fleet *config.Fleet, e config.Exception) bool {
	g, err := fleet.Guardrail(e.Guardrail)
	return err == nil && !e.Expired() && g.Placement.Includes(guardrail.Hosted)
}

package hypershift

import (
	"cmp"
	"fmt"
	"strings"

	templatev1 "github.com/openshift/api/template/v1"
	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
)

const (
	ownNamespace    = "guardbee-acm"
	sharedNamespace = "openshift-acm-policies"
	// ACM labels each copy of a policy with NAMESPACE.NAME. The name in ownNamespace, with its suffix, is the shorter.
	maxPolicyName = 63 - len(sharedNamespace+".")
)

var parameters = []templatev1.Parameter{
	{Name: "REGISTRY_IMG", Description: "The package's image, without a tag.", Required: true},
	{Name: "IMAGE_DIGEST", Description: "The digest of the package's image.", Required: true},
	{Name: "OPERATOR_IMAGE", Description: "The server's image, without a tag.", Required: true},
	{Name: "IMAGE_TAG", Description: "The tag of the server's image.", Required: true},
}

// deliveryTemplate holds none of the fleet's messages or CEL, which travel in the package's image.
func deliveryTemplate(fleet *config.Fleet) ([]byte, error) {
	name := fleet.Names.Sets
	if name == "guardbee" {
		// Reusing this name replaces that project's set and empties its ACM policy. Deleting either would uninstall its package.
		name = "managed-cluster-validating-webhooks"
	}
	if len(name) > maxPolicyName {
		return nil, fmt.Errorf("names.sets also names the ACM policy, which can have at most %d characters, and %q has %d", maxPolicyName, name, len(name))
	}
	if strings.ContainsAny(fleet.Image, "${}") {
		return nil, fmt.Errorf("the ring's image, %s, contains a parameter, and the package's Template gives its parameters other meanings; write the image in full", fleet.Image)
	}
	objects, err := manifests.FromSkeleton[[]*unstructured.Unstructured]("acm.yaml.tmpl", struct{ Name, Namespace, Predecessor, SharedNamespace, Package, Image string }{
		fleet.Names.Sets + "-package", ownNamespace, name, sharedNamespace, fleet.Names.Server + "s", cmp.Or(fleet.Image, "${OPERATOR_IMAGE}:${IMAGE_TAG}")})
	if err != nil {
		return nil, err
	}
	serviceClusters := guardrail.Where(guardrail.In("ext-hypershift.openshift.io/cluster-type", "service-cluster"))
	set := syncset.Installer(name+"-hs-policy", serviceClusters, manifests.AsObjects(*objects))
	return syncset.Template("hs-"+name+"-template", parameters, []hivev1.SelectorSyncSet{set})
}

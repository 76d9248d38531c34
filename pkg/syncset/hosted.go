package syncset

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	templatev1 "github.com/openshift/api/template/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/hypershift"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

const (
	// HostedPart is the part that management clusters get for their hosted clusters.
	HostedPart = "hosted"
	// PolicyNamespace is where ACM's config-policy-controller looks for policies that come from no ACM hub.
	PolicyNamespace = "open-cluster-management-policies"
	// ContentsKey is in the ConfigMaps that hold, in order of name, the pieces of a ring's packed hypershift.Contents.
	ContentsKey = "contents.json.gz"
	// GuestsAnnotation, on an exception's policy, is the selector of its guests. ControlPlanesAnnotation lists the
	// control planes that it is limited to, if it is.
	GuestsAnnotation        = KeyPrefix + "guests"
	ControlPlanesAnnotation = KeyPrefix + "control-planes"

	packageImage     = "${PACKAGE_IMAGE}"
	maxContentsPiece = 192 << 10
)

var packageParameter = templatev1.Parameter{Name: "PACKAGE_IMAGE", Description: "The image of the package for hosted clusters, with its digest.", Required: true}

// ParametersOf are those of a fleet's Template.
func ParametersOf(fleet *config.Fleet) []templatev1.Parameter {
	if fleet.Hosted == nil || fleet.Hosted.Package != "" {
		return Parameters
	}
	return append(slices.Clone(Parameters), packageParameter)
}

// hosted gives each ring's management clusters the policy that installs the ring's package, and a copy of its contents.
func (r *renderer) hosted() error {
	if r.fleet.Hosted == nil {
		return nil
	}
	byRing := make([][]Resource, len(r.rings))
	var all []Resource
	for i, ring := range r.rings {
		contents, err := hypershift.NewContents(ring.fleet)
		if err != nil {
			return err
		}
		policy, err := hypershift.PackagePolicy(r.fleet, cmp.Or(r.fleet.Hosted.Package, packageImage), cmp.Or(ring.fleet.Image, Image), contents.Digest)
		if err != nil {
			return err
		}
		policy.SetNamespace(PolicyNamespace)
		objects := []manifests.Object{policy}
		for piece := range slices.Chunk([]byte(config.Pack(compactJSON(contents))), maxContentsPiece) {
			objects = append(objects, &corev1.ConfigMap{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"},
				ObjectMeta: metav1.ObjectMeta{Namespace: PolicyNamespace, Name: fmt.Sprintf("%s-contents-%02d", policy.GetName(), len(objects))},
				Data:       map[string]string{ContentsKey: string(piece)}})
		}
		byRing[i] = embed(objects...)
		all = Including(all, byRing[i])
	}
	clusters := region.Where(r.fleet.Hosted.ManagementClusters)
	r.apply(HostedPart, clusters, func(i int) content { return content{resources: byRing[i]} })
	r.prune(HostedPart, clusters, Stubs(all))
	return nil
}

// IsHostedPrune reports whether a set is the prune set that selects all of a fleet's management clusters.
func IsHostedPrune(set Set) bool { return set.Labels[RoleLabel] == Prune && PartOf(set) == HostedPart }

func (r *renderer) hostedException(e config.Exception) (err error) {
	if r.fleet.Hosted == nil {
		return nil
	}
	var resources []Resource
	if hypershift.ReachesGuests(r.fleet, e) {
		resources, err = HostedException(r.fleet, e.ID(), e, nil)
	}
	part, clusters := Exception+"-"+e.ID()+"."+HostedPart, region.Where(r.fleet.Hosted.ManagementClusters)
	r.applyAlike(part, clusters, resources)
	r.prune(part, clusters, Stubs(resources))
	return err
}

// HostedException is what a management cluster needs for an exception: see hypershift.ExceptionPolicy. Its metadata
// describes the exception, for whoever lists a hub's.
func HostedException(fleet *config.Fleet, id string, e config.Exception, controlPlanes []string) ([]Resource, error) {
	policy, err := hypershift.ExceptionPolicy(fleet, id, e, controlPlanes)
	if err != nil {
		return nil, err
	}
	guests, err := json.Marshal(e.Clusters.LabelSelector())
	policy.SetNamespace(PolicyNamespace)
	policy.SetAnnotations(labels.Merge(policy.GetAnnotations(), labels.Set{
		config.ExceptionKey: e.Annotation(), GuestsAnnotation: string(guests), ControlPlanesAnnotation: strings.Join(controlPlanes, ",")}))
	return embed(policy), err
}

// HandBackFile is the name of the Template that empties the policies of TemplateFile.
const HandBackFile = "hand-back.yaml.tmpl"

// PackageTemplates are for fleets whose package goes through ACM's hubs, and not with the other sets. Their parameters
// are those that the pipeline of managed-cluster-validating-webhooks passes.
func PackageTemplates(fleet *config.Fleet) (map[string][]byte, error) {
	name, objects, err := hypershift.ForServiceClusters(fleet)
	if err != nil {
		return nil, err
	}
	set := Installer(name+"-hs-policy", guardrail.Where(guardrail.In("ext-hypershift.openshift.io/cluster-type", "service-cluster")), objects)
	emptied, _ := Retire(set, "")
	files := map[string][]byte{}
	if files[HandBackFile], err = Template("hs-"+name+"-hand-back", nil, []Set{emptied}); err != nil {
		return nil, err
	}
	files[TemplateFile], err = Template("hs-"+name+"-template", []templatev1.Parameter{
		{Name: "REGISTRY_IMG", Description: "The package's image, without a tag.", Required: true},
		{Name: "IMAGE_DIGEST", Description: "The digest of the package's image.", Required: true},
		{Name: "OPERATOR_IMAGE", Description: "The server's image, without a tag.", Required: true},
		{Name: "IMAGE_TAG", Description: "The tag of the server's image.", Required: true},
	}, []Set{set})
	return files, err
}

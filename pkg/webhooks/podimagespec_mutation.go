package webhooks

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	imagev1 "github.com/openshift/api/image/v1"
	imageregistryv1 "github.com/openshift/api/imageregistry/v1"
	operatorv1 "github.com/openshift/api/operator/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

const (
	internalRegistry = "image-registry.openshift-image-registry.svc:5000/"
	internalImages   = internalRegistry + "openshift/"
)

const debugPod = `{apiVersion: v1, kind: Pod, metadata: {name: guardbee-example, namespace: default},
		spec: {containers: [{name: debug, image: "` + internalImages + `network-tools:latest"}]}}`
const registry = `{apiVersion: imageregistry.operator.openshift.io/v1, kind: Config, metadata: {name: cluster}, spec: {replicas: 1, managementState: `

var podImageMutation = guardrail.Guardrail{
	Name:        "podimagespec-mutation",
	Description: "Without the internal registry, a pod that names one of its openshift images gets the external image, so that debugging tools still work.",
	Placement:   guardrail.Placement{Clusters: []guardrail.Topology{guardrail.Hosted}},
	Match:       guardrail.Match{Scope: guardrail.Scope{Operations: guardrail.On(guardrail.Create), Rules: guardrail.Resources("", "pods")}},
	Coded: guardrail.Coded{
		Condition: "has(object.spec) && (" + usesInternalImage("containers") + " || " + usesInternalImage("initContainers") + ")",
		Patch:     useExternalImages,
		Reads: []rbacv1.PolicyRule{
			{Verbs: []string{"get"}, APIGroups: []string{imageregistryv1.GroupVersion.Group}, Resources: []string{"configs"}, ResourceNames: []string{"cluster"}},
			{Verbs: []string{"get"}, APIGroups: []string{imagev1.GroupName}, Resources: []string{"imagestreamtags"}},
		},
	},
	Examples: []guardrail.Example{{
		Name: "a debugging pod, with the registry removed", Expect: guardrail.Admitted,
		Object: debugPod,
		Cluster: []guardrail.Manifest{registry + "Removed}}",
			`{apiVersion: image.openshift.io/v1, kind: ImageStreamTag, metadata: {name: "network-tools:latest", namespace: openshift},
					tag: {name: latest, from: {kind: DockerImage, name: "registry.example.com/network-tools:latest"}}}`},
		Result: `{spec: {containers: [{name: debug, image: "registry.example.com/network-tools:latest"}]}}`,
	}, {
		Name: "the same pod, with the registry running", Expect: guardrail.Admitted,
		Object:  debugPod,
		Cluster: []guardrail.Manifest{registry + "Managed}}"},
	}},
}

func usesInternalImage(list guardrail.CEL) guardrail.CEL {
	return "has(object.spec." + list + ") && dyn(object.spec." + list + ") != null && object.spec." + list +
		".exists(c, has(c.image) && c.image.startsWith('" + internalImages + "'))"
}

func useExternalImages(ctx context.Context, pod guardrail.Object, cluster guardrail.Reader) ([]guardrail.Change, error) {
	var patch []guardrail.Change
	for _, list := range []string{"initContainers", "containers"} {
		for i, container := range pod.Items("spec", list) {
			var image string
			if err := container.Decode(&image, "image"); err != nil {
				return nil, err
			}
			tag, internal := strings.CutPrefix(image, internalImages)
			if name, version, _ := strings.Cut(tag, ":"); !internal || name == "" || version == "" || strings.ContainsAny(tag, "/@%") {
				continue
			}
			external, err := externalImage(ctx, cluster, tag)
			if err != nil || external == "" {
				return nil, err
			}
			patch = append(patch, guardrail.Change{Op: "replace", Path: "/spec/" + list + "/" + strconv.Itoa(i) + "/image", Value: external})
		}
	}
	return patch, nil
}

// externalImage is "" while the internal registry is there to serve the tag.
func externalImage(ctx context.Context, cluster guardrail.Reader, name string) (string, error) {
	var registry imageregistryv1.Config
	if err := cluster.Get(ctx, imageregistryv1.GroupVersion.WithResource("configs"), "", "cluster", &registry); err != nil {
		return "", fmt.Errorf("reading the image registry's configuration: %w", err)
	}
	if registry.Spec.ManagementState == operatorv1.Managed {
		return "", nil
	}
	var tag imagev1.ImageStreamTag
	if err := cluster.Get(ctx, imagev1.GroupVersion.WithResource("imagestreamtags"), "openshift", name, &tag); err != nil {
		return "", fmt.Errorf("reading the ImageStreamTag %s: %w", name, err)
	}
	image := tag.Image.DockerImageReference
	if tag.Tag != nil && tag.Tag.From != nil && tag.Tag.From.Kind == "DockerImage" {
		image = tag.Tag.From.Name
	}
	if image == "" || strings.HasPrefix(image, internalRegistry) {
		return "", fmt.Errorf("the ImageStreamTag %s has no external image", name)
	}
	return image, nil
}

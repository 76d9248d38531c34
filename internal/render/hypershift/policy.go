package hypershift

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
)

// PolicyKind is that of the objects which have a management cluster write to each of its control planes.
const PolicyKind = "ConfigurationPolicy"

// policy is the data of hosted-policy.yaml.tmpl.
type policy struct {
	Name, Object, Prune, Template, Exception string
	Namespaces                               []string
	NeedsVersion                             bool
}

func (p policy) render() (*unstructured.Unstructured, error) {
	return manifests.FromSkeleton[unstructured.Unstructured]("hosted-policy.yaml.tmpl", p)
}

const packageTemplate = `apiVersion: %s
kind: Package
metadata:
  name: %q
spec:
  image: %q
  config:
    image: %q
    contents: %q
    serviceca: {{ toJson .config.serviceca }}
    guestVersion: {{ get .config "guestVersion" | default "" | toString | toJson }}
`

// PackagePolicy installs the package in every control plane. With no digest, the package chooses its contents.
// A management cluster that loses the policy, for whatever reason, keeps the package.
func PackagePolicy(fleet *config.Fleet, packageImage, serverImage, digest string) (*unstructured.Unstructured, error) {
	return policy{Name: fleet.Names.Sets + "-package", Object: PackageName(fleet), Prune: "None", NeedsVersion: true,
		Template: fmt.Sprintf(packageTemplate, operatorAPI, PackageName(fleet), packageImage, serverImage, digest)}.render()
}

// An ObjectSetPhase alone would do, but for its objects being immutable, and an exception's end may change.
// A guest that the exception does not select gets no phase.
const exceptionTemplate = `%[1]s
apiVersion: %[2]s
kind: ObjectDeployment
metadata:
  name: %[3]q
spec:
  revisionHistoryLimit: 1
  selector:
    matchLabels: {%[4]s: %[5]q}
  template:
    metadata:
      labels: {%[4]s: %[5]q}
    spec:
{{- if %[6]s }}
      phases:
      - name: guest
        class: hosted-cluster
        objects:
%[7]s{{- else }}
      phases: []
{{- end }}
`

// ExceptionPolicy gives an exception to the guests that it selects, among those with these control planes or, given none, among all.
// Deleting the policy removes the exception.
func ExceptionPolicy(fleet *config.Fleet, id string, e config.Exception, controlPlanes []string) (*unstructured.Unstructured, error) {
	delivered, err := fleet.Delivered()
	if err != nil {
		return nil, err
	}
	b := newBlanks(string(delivered) + e.Annotation())
	var entries []any
	for _, object := range manifests.ExceptionAt(fleet, id, e, b.endpoint(fleet)) {
		fields, _ := manifests.Fields(object) // API objects always convert.
		entries = append(entries, map[string]any{"object": fields})
	}
	var text strings.Builder
	if err := manifests.WriteYAML(&text, entries); err != nil {
		return nil, err
	}
	var indented []byte
	for line := range strings.Lines(text.String()) {
		indented = append(indented, "        "+line...)
	}
	name, selected := fleet.Names.Sets+"-exception-"+id, "true"
	if len(e.Clusters.Requirements()) > 0 {
		selected = "and $cluster " + matches(e.Clusters)
	}
	return policy{Name: name, Object: name, Prune: "DeleteAll", Exception: id, Namespaces: controlPlanes,
		Template: fmt.Sprintf(exceptionTemplate, findLabels, operatorAPI, name, config.ExceptionKey, id, selected, b.toTemplate(indented, ".config.namespace"))}.render()
}

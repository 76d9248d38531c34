package hypershift

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// blanks are placeholders for the values that only package-operator knows. Once the objects are YAML,
// the placeholders become template actions and all other text is escaped.
type blanks string

// newBlanks puts the hash of the fleet's own text in each placeholder, so that the text cannot contain one.
func newBlanks(ownText string) blanks {
	return blanks(fmt.Sprintf("blank%.16x", sha256.Sum256([]byte(ownText))))
}

func (b blanks) namespace() string       { return string(b) + "namespace" }
func (b blanks) namespaceInText() string { return string(b) + "text" }
func (b blanks) image() string           { return string(b) + "image" }
func (b blanks) serviceCA() string       { return string(b) + "ca" }

// endpoint is the server's Service, as the guest's API server reaches it from the control plane.
func (b blanks) endpoint(fleet *config.Fleet) manifests.Endpoint {
	return manifests.Endpoint{ClientConfig: func(path string) registration.WebhookClientConfig {
		url := "https://" + fleet.Names.Server + "." + b.namespaceInText() + ".svc.cluster.local" + path
		return registration.WebhookClientConfig{URL: &url, CABundle: []byte(b.serviceCA())}
	}}
}

// escapes keep text from a Go template's actions, and from an OpenShift Template's parameters.
var escapes = []string{"{{", `{{ "{{" }}`, "${{", `{{ "$" }}{{ "{{" }}`, "${", `{{ "$" }}{`}

// toTemplate makes YAML into a Go template that has the control plane's namespace in the given field.
func (b blanks) toTemplate(text []byte, namespace string) string {
	return strings.NewReplacer(append([]string{
		b.namespace(), "{{ " + namespace + " | toJson }}",
		b.namespaceInText(), "{{ " + namespace + " }}",
		b.image(), "{{ .config.image | toJson }}",
		base64.StdEncoding.EncodeToString([]byte(b.serviceCA())), "{{ .config.serviceca | b64enc | toJson }}",
	}, escapes...)...).Replace(string(text))
}

// Each level of the environment may be absent or null.
const findLabels = `{{- $cluster := get (get .environment "hyperShift" | default dict) "hostedCluster" }}
{{- $labels := dig "metadata" "labels" dict ($cluster | default dict) | default dict }}
`

// Guessing at the labels would put a guardrail with a cluster selector on every cluster or on none.
const needCluster = `if not $cluster }}{{ fail "some guardrails are placed by HostedCluster labels, and package-operator found no HostedCluster for this namespace" }}{{ end`

// file is part of one of the package's Go templates.
type file struct {
	blanks blanks
	body   strings.Builder
	err    error
}

func (f *file) action(pipeline string) { f.body.WriteString("{{ " + pipeline + " -}}\n") }

// add writes objects for the hosted clusters whose labels match the selector, or for all if it is nil.
func (f *file) add(selector *guardrail.Selector, objects []manifests.Object) {
	text, err := manifests.YAML(objects)
	f.err = errors.Join(f.err, err)
	if selector != nil {
		f.action(needCluster)
		f.action("if " + matches(selector))
		defer f.action("end")
	}
	f.body.WriteString(f.blanks.toTemplate(text, ".package.metadata.namespace"))
}

// matches is a template expression that is true where $labels meets the selector.
func matches(selector *guardrail.Selector) string {
	var terms []string
	for _, r := range selector.Requirements() {
		term := fmt.Sprintf("(hasKey $labels %q)", r.Key)
		if len(r.Values) > 0 {
			var values []string
			for _, value := range r.Values {
				values = append(values, strconv.Quote(value))
			}
			term = fmt.Sprintf("(and %s (eq (get $labels %q) %s))", term, r.Key, strings.Join(values, " "))
		}
		if r.Negative() {
			term = "(not " + term + ")"
		}
		terms = append(terms, term)
	}
	return "(and " + strings.Join(terms, " ") + ")"
}

package hypershift

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// blanks are placeholders for the values that only package-operator knows. Once the objects are YAML,
// the placeholders become template actions and all other text is escaped.
type blanks struct {
	namespace, namespaceInText, image, serviceCA string
	toTemplate                                   *strings.Replacer
}

// newBlanks puts the hash of the fleet's own text in each placeholder, so that the text cannot contain one.
func newBlanks(ownText string) blanks {
	unique := fmt.Sprintf("blank%.16x", sha256.Sum256([]byte(ownText)))
	b := blanks{namespace: unique + "namespace", namespaceInText: unique + "text", image: unique + "image", serviceCA: unique + "ca"}
	b.toTemplate = strings.NewReplacer(
		"{{", `{{ "{{" }}`,
		b.namespace, "{{ .package.metadata.namespace | toJson }}",
		b.namespaceInText, "{{ .package.metadata.namespace }}",
		b.image, "{{ .config.image | toJson }}",
		base64.StdEncoding.EncodeToString([]byte(b.serviceCA)), "{{ .config.serviceca | b64enc | toJson }}",
	)
	return b
}

// Each level of the environment may be absent or null.
const findLabels = `{{- $cluster := get (get .environment "hyperShift" | default dict) "hostedCluster" }}
{{- $labels := dig "metadata" "labels" dict ($cluster | default dict) | default dict }}
`

// Guessing at the labels would put a guardrail with a cluster selector on every cluster or on none.
const needCluster = `if not $cluster }}{{ fail "some guardrails are placed by HostedCluster labels, and package-operator found no HostedCluster for this namespace" }}{{ end`

// file is one of the package's Go templates.
type file struct {
	blanks blanks
	body   strings.Builder
	err    error
}

func (f *file) action(pipeline string) { f.body.WriteString("{{ " + pipeline + " -}}\n") }

// add writes objects for the hosted clusters whose labels match the selector, or for all if it is nil.
func (f *file) add(phase string, selector *guardrail.Selector, objects ...manifests.Object) {
	for _, object := range objects {
		object.SetNamespace("")
		object.SetAnnotations(labels.Merge(object.GetAnnotations(), labels.Set{"package-operator.run/phase": phase}))
	}
	text, err := manifests.YAML(objects)
	f.err = errors.Join(f.err, err)
	if selector != nil {
		f.action(needCluster)
		f.action("if " + matches(selector))
		defer f.action("end")
	}
	f.body.WriteString(f.blanks.toTemplate.Replace(string(text)))
}

func (f *file) text() ([]byte, error) {
	body := f.body.String()
	if strings.Contains(body, "$labels") {
		body = findLabels + body
	}
	return []byte(body), f.err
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

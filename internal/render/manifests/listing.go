package manifests

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// GuardrailsAnnotation is on every webhook configuration, policy and binding. It has a line for each
// of the object's guardrails, "NAME MODE DIGEST", so that one release can describe another's objects.
const GuardrailsAnnotation = "guardbee.managed.openshift.io/guardrails"

// Listing is one line of GuardrailsAnnotation.
type Listing struct {
	Name string
	Mode guardrail.Mode
	// Digest changes with the guardrail's match, compiled CEL, mode or webhook settings.
	Digest string
}

// Listed reads the value of GuardrailsAnnotation. It skips lines that it does not understand.
func Listed(annotation string) []Listing {
	var listings []Listing
	for line := range strings.Lines(annotation) {
		if words := strings.Fields(line); len(words) >= 3 {
			listings = append(listings, Listing{words[0], guardrail.Mode(words[1]), words[2]})
		}
	}
	return listings
}

// GuardrailsOf names an object's guardrails. The first release's objects have one each, in a label.
func GuardrailsOf(object metav1.Object) (names []string) {
	annotation, found := object.GetAnnotations()[GuardrailsAnnotation]
	if name := object.GetLabels()[config.GuardrailLabel]; !found && name != "" {
		return []string{name}
	}
	for _, listing := range Listed(annotation) {
		names = append(names, listing.Name)
	}
	return names
}

// list adds guardrails to an object's annotation.
func list(object Object, guardrails ...*engine.Program) {
	var lines strings.Builder
	lines.WriteString(object.GetAnnotations()[GuardrailsAnnotation])
	for _, g := range guardrails {
		// The part on pod templates follows from the guardrail, and its mode is not the guardrail's.
		if !g.Logic().OfTemplates {
			fmt.Fprintln(&lines, g.Name, g.Mode, g.Digest())
		}
	}
	object.SetAnnotations(labels.Merge(object.GetAnnotations(), labels.Set{GuardrailsAnnotation: lines.String()}))
}

// NoDigest is the Digest of a binding's listings.
const NoDigest = "-"

// listLike gives a binding its policy's guardrails, without the digests, so that it does not change with their CEL.
func listLike(binding, policy Object) {
	var lines strings.Builder
	for _, listing := range Listed(policy.GetAnnotations()[GuardrailsAnnotation]) {
		fmt.Fprintln(&lines, listing.Name, listing.Mode, NoDigest)
	}
	binding.SetAnnotations(labels.Set{GuardrailsAnnotation: lines.String()})
}

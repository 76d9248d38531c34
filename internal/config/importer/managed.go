package importer

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/webhooks"
)

// exceptManaged exempts the platform's namespaces, unless the policy is written for them.
func (d *draft) exceptManaged() {
	if chosen := d.chosenNamespaces(); len(chosen) > 0 {
		if chosen = slices.DeleteFunc(chosen, func(pattern string) bool { return !mayBeManaged(pattern) }); len(chosen) > 0 {
			d.note("--except-managed leaves it as it is, because it is written for %s", strings.Join(chosen, ", "))
		}
		return
	}
	if named := d.managedMention(); named != "" {
		d.lost = append(d.lost, fmt.Sprintf("what it does in the managed namespaces, which --except-managed exempts though the policy names %q; "+
			"if it is there to guard them, import it without that flag", named))
	}
	d.Exempt = append(d.Exempt, guardrail.Exemption{Callers: everyone, Reason: "The platform's own namespaces are left alone.",
		Scope: guardrail.Scope{Namespaces: []string{guardrail.Managed}, ExceptNamespaces: []string{corev1.NamespaceDefault}}})
}

// chosenNamespaces gives the patterns to which the match is limited. It is empty if the match is for any namespace.
func (d *draft) chosenNamespaces() []string {
	chosen := slices.Clone(d.Match.Namespaces)
	if covers(guardrail.Resources("", "namespaces"), d.Match.Rules) {
		chosen = append(chosen, d.Match.Names...)
	}
	for _, r := range d.Match.NamespaceSelector.Requirements() {
		if r.Key == corev1.LabelMetadataName && !r.Negative() {
			chosen = append(chosen, r.Values...)
		}
	}
	if slices.Contains(chosen, "*") {
		return nil
	}
	return chosen
}

func mayBeManaged(pattern string) bool {
	return pattern != corev1.NamespaceDefault && slices.ContainsFunc(webhooks.Vocabulary().ManagedNamespaces, func(managed string) bool {
		takesIn, _ := path.Match(pattern, managed)
		isAmong, _ := path.Match(managed, pattern)
		return takesIn || isAmong
	})
}

// platformWord is a word such as kube-system, or the openshift- of a prefix or a regular expression. openshift.io/run-level is none.
var platformWord = regexp.MustCompile(`(?:^|[^\w./-])((?:openshift|kube|redhat)(?:-[a-z0-9-]*)?)(?:$|[^\w./:-]|\.[*+])`)

// managedMention finds a sign, in what a match cannot say, that the policy singles out the platform's namespaces.
func (d *draft) managedMention() string {
	for _, r := range d.Match.NamespaceSelector.Requirements() {
		if !r.Negative() && strings.Contains(r.Key, "openshift") {
			return r.Key
		}
	}
	texts := []string{fmt.Sprint(d.Params)}
	for _, v := range d.Variables {
		texts = append(texts, string(v.Expression))
	}
	for _, c := range d.Checks {
		texts = append(texts, string(c.Rule()))
	}
	for _, match := range platformWord.FindAllStringSubmatch(strings.Join(texts, "\n"), -1) {
		if mayBeManaged(match[1] + "*") {
			return match[1]
		}
	}
	return ""
}

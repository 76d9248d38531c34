// Package reference describes guardrails from their definitions: in a list, on a terminal, in the
// customers' reference, and as YAML to start from.
package reference

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Summary is one guardrail at a glance.
type Summary struct {
	Name    string `json:"name"`
	BuiltIn bool   `json:"builtIn"`
	Enabled bool   `json:"enabled"`
	// Mode is deny, warn, audit or mutate.
	Mode      string `json:"mode"`
	Placement string `json:"placement"`
	// Form is webhook, native, or native+webhook where a policy has the webhook beside it.
	Form string `json:"form"`
	// NotNative says why the guardrail, or a part of it, cannot be a policy.
	NotNative string `json:"notNative,omitempty"`
}

// Summaries is a list of guardrails.
type Summaries []Summary

// List summarizes guardrails, for the cluster with these labels or, with none, for the fleet.
func List(fleet *config.Fleet, guardrails []*config.Guardrail, cluster labels.Set) Summaries {
	list := Summaries{}
	for _, g := range guardrails {
		summary := Summary{Name: g.Name, BuiltIn: g.BuiltIn, Enabled: g.Enabled, Mode: modeOf(g), Placement: plain.placement(g.Placement)}
		summary.Form, summary.NotNative = formOf(fleet, g, cluster)
		list = append(list, summary)
	}
	return list
}

func modeOf(g *config.Guardrail) string {
	if g.Kind == guardrail.Mutating && g.Mode == guardrail.Deny {
		return "mutate"
	}
	return string(g.Mode)
}

const (
	webhookForm = "webhook"
	nativeForm  = "native"
	bothForms   = "native+webhook"
)

func formOf(fleet *config.Fleet, g *config.Guardrail, cluster labels.Set) (form, notNative string) {
	enforcement := config.WebhookAndNative
	if cluster != nil {
		enforcement = fleet.EnforcementOn(cluster)
	}
	_, aggregated := compiler.SplitAggregated(g.Match.Rules)
	switch newest := g.Placement.MaxVersion; {
	case g.Kind == guardrail.Mutating:
		return mutatingForm(fleet, g, cluster)
	case g.Logic().NotNative() != "":
		return webhookForm, g.Logic().NotNative()
	case !fleet.NativeEnabled():
		return webhookForm, "native.enabled is false"
	case enforcement == config.WebhookOnly || newest != "" && newest.Ordinal() < fleet.Native.MinVersion.Ordinal():
		return webhookForm, "policies need " + string(fleet.Native.MinVersion) + " or later"
	case len(aggregated) > 0:
		return bothForms, "an aggregated API server serves " + plain.resources(aggregated)
	case enforcement == config.NativeOnly:
		return nativeForm, ""
	}
	return bothForms, ""
}

func mutatingForm(fleet *config.Fleet, g *config.Guardrail, cluster labels.Set) (form, notNative string) {
	switch why, newest := g.Mutator().Logic().NoMutatingPolicy(), g.Placement.MaxVersion; {
	case why != "":
		return webhookForm, why
	case !fleet.NativeEnabled():
		return webhookForm, "native.enabled is false"
	case cluster != nil && !fleet.MutatingGate().Matches(cluster) || newest != "" && newest.Ordinal() < fleet.OldestWithMutatingPolicies().Ordinal():
		return webhookForm, "mutating policies need " + string(fleet.OldestWithMutatingPolicies()) + " or later"
	}
	return bothForms, ""
}

// WriteTable writes the list with tabs between columns, and below it why some are not native.
func (list Summaries) WriteTable(out io.Writer) {
	fmt.Fprintln(out, "NAME\tMODE\tFORM\tPLACEMENT")
	for _, s := range list {
		if !s.Enabled {
			s.Mode = "off"
		}
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\n", s.Name, s.Mode, s.Form, s.Placement)
	}
	if slices.ContainsFunc(list, func(s Summary) bool { return s.NotNative != "" }) {
		fmt.Fprintln(out, "\nNOT NATIVE\tWHY")
	}
	for _, s := range list {
		if s.NotNative != "" && s.Form == webhookForm {
			fmt.Fprintf(out, "%s\t%s\n", s.Name, s.NotNative)
		} else if s.NotNative != "" {
			fmt.Fprintf(out, "%s, in part\t%s\n", s.Name, s.NotNative)
		}
	}
}

// Webhook is an entry of the JSON reference, with the keys of managed-cluster-validating-webhooks.
type Webhook struct {
	Name           string                            `json:"webhookName"`
	Rules          []registration.RuleWithOperations `json:"rules,omitempty"`
	ObjectSelector *metav1.LabelSelector             `json:"webhookObjectSelector,omitempty"`
	Document       string                            `json:"documentString"`
}

// Webhooks is the JSON reference to the fleet's active guardrails.
func Webhooks(fleet *config.Fleet) []Webhook {
	list := []Webhook{}
	for _, g := range fleet.Active() {
		var messages []string
		for _, check := range g.Checks {
			messages = append(messages, strings.TrimSpace(check.Message))
		}
		list = append(list, Webhook{g.Name, manifests.Rules(g.Program), g.Match.ObjectSelector.LabelSelector(),
			cmp.Or(strings.TrimSpace(g.Description), strings.Join(messages, " "))})
	}
	return list
}

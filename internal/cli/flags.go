package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// choice is a flag that takes one of a few words. The first is its default.
type choice struct {
	value string
	valid []string
}

func addChoice(command *cobra.Command, name, shorthand, usage string, valid ...string) *choice {
	c := &choice{value: valid[0], valid: valid}
	command.Flags().VarP(c, name, shorthand, usage)
	cobra.CheckErr(command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(valid, cobra.ShellCompDirectiveNoFileComp)))
	return c
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.valid, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.valid, value) {
		return fmt.Errorf("choose one of %s", strings.Join(c.valid, ", "))
	}
	c.value = value
	return nil
}

// clusterLabels is --labels. Its set is nil until the flag is given.
type clusterLabels struct{ set labels.Set }

func addLabels(command *cobra.Command, usage string) *clusterLabels {
	l := &clusterLabels{}
	command.Flags().Var(l, "labels", usage)
	return l
}

func (l *clusterLabels) String() string { return l.set.String() }
func (l *clusterLabels) Type() string   { return "k=v,..." }

func (l *clusterLabels) Set(value string) error {
	more, err := labels.ConvertSelectorToLabelsMap(value)
	l.set = labels.Merge(l.set, more)
	return err
}

// guardrails gives the guardrails of the classic cluster with these labels or, without the flag,
// all that are switched on.
func (l *clusterLabels) guardrails(fleet *config.Fleet) ([]*config.Guardrail, error) {
	if l.set == nil {
		return fleet.Active(), nil
	}
	return fleet.InRing(fleet.RingOf(l.set)).Placed(guardrail.Classic, l.set), l.requireInFleet(fleet)
}

// requireInFleet refuses labels that no set would select. With no guardrails, every check would seem to pass.
func (l *clusterLabels) requireInFleet(fleet *config.Fleet) error {
	if l.set != nil && !fleet.ClusterSelector.Matches(l.set) {
		return fmt.Errorf("--labels: a cluster with these labels gets no guardrails, because it does not meet the fleet's selector, %s", fleet.ClusterSelector)
	}
	return nil
}

// withProtection is guardrails, and the policy that guards guardbee if such a cluster has policies.
func (l *clusterLabels) withProtection(fleet *config.Fleet) ([]*config.Guardrail, error) {
	guardrails, err := l.guardrails(fleet)
	if err != nil || !fleet.NativeEnabled() || l.set != nil && fleet.EnforcementOn(l.set) == config.WebhookOnly {
		return guardrails, err
	}
	return fleet.WithProtection(guardrails), nil
}

// addKubeconfig adds kubectl's --kubeconfig and --context, and returns what loads them.
func addKubeconfig(command *cobra.Command) func() (*rest.Config, error) {
	load, name := addKubeconfigFile(command), command.Flags().String("context", "", "the kubeconfig context `NAME`")
	return func() (*rest.Config, error) { return load(*name) }
}

// addKubeconfigFile adds --kubeconfig, and returns what loads one of its contexts. The empty one is the current one.
func addKubeconfigFile(command *cobra.Command) func(context string) (*rest.Config, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	command.Flags().StringVar(&rules.ExplicitPath, "kubeconfig", "", "the kubeconfig `FILE` (default: $KUBECONFIG, ~/.kube/config, or the pod's service account)")
	return func(context string) (*rest.Config, error) {
		return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{CurrentContext: context}).ClientConfig()
	}
}

// addExclude adds --exclude, and returns what loads the fleet without those guardrails.
func addExclude(command *cobra.Command, g *globals) func() (*config.Fleet, error) {
	names := command.Flags().StringSlice("exclude", nil, "guardrails to leave out, as `a,b`")
	cobra.CheckErr(command.RegisterFlagCompletionFunc("exclude", g.completeGuardrails))
	return func() (*config.Fleet, error) {
		fleet, err := g.fleet()
		if err != nil {
			return nil, err
		}
		return fleet.Excluding(*names)
	}
}

func (g *globals) completeGuardrails(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	fleet, err := g.fleet()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	var names []string
	for _, guardrail := range fleet.Guardrails {
		names = append(names, guardrail.Name)
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

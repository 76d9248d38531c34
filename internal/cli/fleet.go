package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/rollout"
	"github.com/guardbee/guardbee/pkg/syncset"
)

func newFleet(g *globals) *cobra.Command {
	return group("fleet", "Preview, roll out and watch releases on a Hive hub",
		newFleetPlan(g),
		newFleetDiff(),
		newFleetStatus(g),
		newFleetRollout(g),
		newFleetAdopt(g),
		newFleetExcept(g),
		newFleetVerify(g),
		newFleetRepair(g),
		newFleetAudit(g),
		newFleetReport(g),
		newFleetUninstall(g),
	)
}

// addHub adds --kubeconfig and --context, and returns what makes a client for each hub.
func addHub(command *cobra.Command) func() (hub.Hubs, error) {
	load := addKubeconfigFile(command)
	contexts := command.Flags().StringArray("context", nil, "the kubeconfig context `NAME` of a hub; repeat it for a fleet with several hubs")
	return func() (hubs hub.Hubs, _ error) {
		names, servers := *contexts, map[string]string{}
		if len(names) == 0 {
			names = []string{""}
		}
		for _, name := range names {
			if name == "" && len(names) > 1 {
				return nil, errors.New("a --context is empty")
			}
			access, err := load(name)
			if err != nil {
				return nil, fmt.Errorf("cannot reach a hub: %w", err)
			}
			if other, twice := servers[access.Host]; twice {
				return nil, fmt.Errorf("the contexts %s and %s are the same hub, %s; give it once", other, name, access.Host)
			}
			h, err := hub.New(access)
			if err != nil {
				return nil, err
			}
			if servers[access.Host], hubs = name, append(hubs, h); len(names) > 1 {
				h.Name = name
			}
		}
		return hubs, nil
	}
}

func addInventory(command *cobra.Command) *[]string {
	return command.Flags().StringArray("inventory", nil, "read ClusterDeployments and sets from this `FILE`, as oc get -A -o yaml or -o json writes them, and not from a hub; may be repeated")
}

// addAllowances adds the flags that accept a change which is usually a mistake.
func addAllowances(command *cobra.Command, allowed *rollout.Allowances) {
	command.Flags().StringSliceVar(&allowed.Leaving, "allow-leaving", nil, "clusters that are meant to leave the fleet, as `NAMESPACE/NAME,...`; or any, where the clusters are not known")
	command.Flags().BoolVar(&allowed.Gaps, "allow-gaps", false, "accept a moment in which a guardrail is not enforced, or refuses too much")
	addAllowEmptyRing(command, &allowed.EmptyRings)
}

func addAllowEmptyRing(command *cobra.Command, rings *[]string) {
	command.Flags().StringSliceVar(rings, "allow-empty-ring", nil, "rings that are meant to have no cluster on this hub, as `a,b`")
}

func addStateNamespace(command *cobra.Command, namespace *string) {
	command.Flags().StringVar(namespace, "state-namespace", "default", "the hub's `NAMESPACE` for the lock and the state of rollouts; it must be the same for every run")
}

// parameters is -p. Unlike pflag's own maps, it leaves commas and quotes in a value alone.
type parameters map[string]string

func addParameters(command *cobra.Command) parameters {
	p := parameters{}
	command.Flags().VarP(p, "param", "p", "a Template parameter, as oc process takes it; may be repeated")
	return p
}

func (p parameters) String() string { return "" }
func (p parameters) Type() string   { return "NAME=VALUE" }

func (p parameters) Set(text string) error {
	name, value, found := strings.Cut(text, "=")
	if !found {
		return errNotAParameter
	}
	p[name] = value
	return nil
}

var errNotAParameter = errors.New("write it as NAME=VALUE")

func (p parameters) reader(command *cobra.Command) *syncset.Reader {
	return &syncset.Reader{Stdin: command.InOrStdin(), Values: p}
}

// writeHazards gives each cause once, with its objects, and then each remedy once.
func writeHazards(out io.Writer, hazards []predict.Hazard) {
	var cause, harm string
	for _, hazard := range hazards {
		if hazard.Cause != cause {
			cause, harm = hazard.Cause, ""
			fmt.Fprintf(out, "\nUNSAFE: %s\n", cause)
		}
		if next := outcome(hazard) + onClusters(hazard.Tally); next != harm {
			harm = next
			fmt.Fprintf(out, "  %s:\n", harm)
		}
		fmt.Fprintf(out, "    %s\n", hazard.Object)
	}
	for _, remedy := range remedies(hazards) {
		fmt.Fprintf(out, "\nTo do this safely: %s\n", remedy)
	}
}

func writeGaps(out io.Writer, gaps []predict.Gap) {
	for _, gap := range gaps {
		fmt.Fprintf(out, "\nGAP%s: %s\n  The way round: %s\n", onClusters(gap.Tally), gapText(gap), gap.Remedy)
	}
}

func gapText(gap predict.Gap) string {
	if len(gap.Guardrails) == 1 {
		return gap.Guardrails[0] + " " + gap.Cause + "."
	}
	return "each of " + strings.Join(gap.Guardrails, ", ") + " " + gap.Cause + "."
}

func outcome(hazard predict.Hazard) string {
	if hazard.SetBySet == "" {
		return string(hazard.Outcome)
	}
	return fmt.Sprintf("%s; or, if the new sets come first, %s", hazard.Outcome, hazard.SetBySet)
}

func onClusters(clusters predict.Tally) string {
	if clusters.Clusters == 0 {
		return ""
	}
	return ", on " + clusters.String()
}

func remedies(hazards []predict.Hazard) (all []string) {
	for _, hazard := range hazards {
		if !slices.Contains(all, hazard.Remedy) {
			all = append(all, hazard.Remedy)
		}
	}
	return all
}

func writeNotes(out io.Writer, notes []string) {
	if len(notes) > 0 {
		fmt.Fprintf(out, "\n%s\n", strings.Join(notes, "\n"))
	}
}

func findingIf(found bool) error {
	if found {
		return errFinding
	}
	return nil
}

// addClusterChoice adds the flags that narrow a command to some clusters.
func addClusterChoice(command *cobra.Command) *inventory.Choice {
	chosen := &inventory.Choice{}
	command.Flags().StringSliceVar(&chosen.Names, "cluster", nil, "only these clusters, as `NAMESPACE/NAME,...`")
	command.Flags().StringVarP(&chosen.Selector, "selector", "l", "", "only the clusters whose ClusterDeployments match this label `SELECTOR`")
	return chosen
}

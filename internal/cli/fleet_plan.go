package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/plan"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/pkg/syncset"
)

func newFleetPlan(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "plan [CLUSTER]",
		Short: "Say which clusters get which guardrails, or why one cluster does or does not",
		Long: `Say which clusters get which guardrails, or why one cluster does or does not.

It describes the fleet's sets as the hub has them. With --preview or --exclude, or if the hub has none of the
fleet's sets, it describes those that the configuration renders.`,
		Example: `  guardbee fleet plan --context hub
  guardbee fleet plan --context hub --config guardbee.yaml --preview
  guardbee fleet plan --inventory clusters.json uhc-production-1a2b/payments`,
		Args: cobra.MaximumNArgs(1),
	}
	loadFleet, connect, inventories, format := addExclude(command, g), addHub(command), addInventory(command), addOutput(command)
	preview := command.Flags().Bool("preview", false, "describe the configuration, even if the hub has the fleet's sets")
	read := func(fleet *config.Fleet, args []string) (inventory.Inventory, error) {
		if len(*inventories) > 0 {
			return inventory.Read(*inventories, command.InOrStdin())
		}
		hubs, err := connect()
		if err != nil {
			return inventory.Inventory{}, fmt.Errorf("%w; or give --inventory", err)
		}
		var rendered []syncset.Set
		if fleet.Hosted != nil {
			rendered, _ = syncset.Render(fleet) // The plan reports the error, if it needs these sets.
		}
		reading := hosted.List(command.Context(), hubs.ReadInventories(command.Context()), fleet.Names.Sets, rendered...)
		if len(args) == 0 || reading.Err() != nil {
			return reading.Inventory(), reading.Err()
		}
		cluster, err := inventory.Find(reading.Members(), args[0])
		return reading.Parts[max(0, slices.IndexFunc(reading.Parts, func(p hub.Part) bool { return p.Hub.Name == cluster.Hub }))].Inventory, err
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		fleet, err := loadFleet()
		if err != nil {
			return err
		}
		found, err := read(fleet, args)
		if err != nil {
			return err
		}
		preview := *preview || command.Flags().Changed("exclude")
		if len(args) == 1 {
			one, err := plan.Explain(fleet, found, preview, args[0])
			if err != nil {
				return err
			}
			return cmp.Or(writeReport(command.OutOrStdout(), format, one, func(out io.Writer) { writeClusterPlan(out, one) }), findingIf(len(one.Conflicts) > 0))
		}
		all, err := plan.New(fleet, found, preview)
		if err != nil {
			return err
		}
		return cmp.Or(writeReport(command.OutOrStdout(), format, all, func(out io.Writer) { writeFleetPlan(out, all) }), findingIf(len(all.Conflicts) > 0))
	}
	return command
}

var planSources = map[string]string{
	plan.FromHub:           "This describes the hub's sets. --preview describes the configuration instead.",
	plan.FromConfiguration: "This describes what the configuration would deliver.",
}

// maxGroupsShown keeps the table on a screen.
const maxGroupsShown = 15

func writeFleetPlan(out io.Writer, p plan.Plan) {
	inFleet := p.Clusters - p.Outside.Clusters
	fmt.Fprintf(out, "%d of %d clusters are in the fleet.\n%s\n\nGUARDRAIL\tCLUSTERS\tMODE\tFORM\n", inFleet, p.Clusters, planSources[p.Source])
	totals, modes, forms := map[string]int{}, map[string]map[string]int{}, map[string]map[string]int{}
	// A guardrail is extra if some clusters of the same kind lack it.
	type kindOf struct {
		hosted    bool
		guardrail string
	}
	ofKind := map[kindOf]int{}
	for _, group := range p.Groups {
		ofKind[kindOf{hosted: group.Hosted}] += group.Clusters
		for _, g := range group.Guardrails {
			ofKind[kindOf{group.Hosted, g.Name}] += group.Clusters
			if totals[g.Name] == 0 {
				modes[g.Name], forms[g.Name] = map[string]int{}, map[string]int{}
			}
			totals[g.Name] += group.Clusters
			modes[g.Name][string(g.Mode)] += group.Clusters
			forms[g.Name][string(g.Form)] += group.Clusters
		}
	}
	for _, name := range slices.Sorted(maps.Keys(totals)) {
		fmt.Fprintf(out, "%s\t%d\t%s\t%s\n", name, totals[name], shares(modes[name]), shares(forms[name]))
	}

	fmt.Fprintln(out, "\nRING\tCLUSTERS\tSUCH AS\tGUARDRAILS\tWITH POLICIES\tEXTRA GUARDRAILS")
	largest := slices.SortedStableFunc(slices.Values(p.Groups), func(a, b plan.Group) int { return b.Clusters - a.Clusters })
	for _, group := range p.Groups {
		if !slices.ContainsFunc(largest[:min(len(largest), maxGroupsShown)], func(g plan.Group) bool { return g.Examples[0] == group.Examples[0] }) {
			continue
		}
		var extra []string
		policies := 0
		for _, g := range group.Guardrails {
			if strings.Contains(string(g.Form), string(predict.Policy)) {
				policies++
			}
			if len(modes[g.Name]) > 1 {
				extra = append(extra, fmt.Sprintf("%s (%s)", g.Name, g.Mode))
			} else if ofKind[kindOf{group.Hosted, g.Name}] < ofKind[kindOf{hosted: group.Hosted}] && g.Name != config.ProtectionName {
				extra = append(extra, g.Name)
			}
		}
		if group.Hosted {
			group.Ring += " (hosted)"
		}
		fmt.Fprintf(out, "%s\t%d\t%s\t%d\t%d\t%s\n", group.Ring, group.Clusters, group.Examples[0], len(group.Guardrails), policies, cmp.Or(strings.Join(extra, ", "), "-"))
	}
	if more := len(p.Groups) - maxGroupsShown; more > 0 {
		fmt.Fprintf(out, "Smaller groups not shown: %d. -o yaml has them all.\n", more)
	}
	writeExceptionSection(out, p.Exceptions)
	writeNotes(out, p.Notes)
	writeHazards(out, p.Conflicts)
}

// shares reads like "deny", or "deny 90, warn 10".
func shares(counts map[string]int) string {
	parts := slices.Sorted(maps.Keys(counts))
	for i, name := range parts {
		if len(parts) > 1 {
			parts[i] = fmt.Sprint(name, " ", counts[name])
		}
	}
	return strings.Join(parts, ", ")
}

func writeClusterPlan(out io.Writer, e plan.Explanation) {
	if e.Ring == "" {
		fmt.Fprintf(out, "%s is not in the fleet.\n", e.Cluster)
	} else {
		fmt.Fprintf(out, "%s is in the ring %s, and has %d sets.\n", e.Cluster, e.Ring, len(e.Sets))
	}
	fmt.Fprintln(out, planSources[e.Source])
	if e.Skipped != "" {
		fmt.Fprintf(out, "Hive is not syncing it: it is %s.\n", e.Skipped)
	}
	fmt.Fprintln(out, "\nGUARDRAIL\tMODE\tFORM\tWHY")
	for _, g := range e.Guardrails {
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\n", g.Name, cmp.Or(g.Mode, "-"), cmp.Or(g.Form, "-"), g.Why)
	}
	writeExceptionSection(out, e.Exceptions)
	writeHazards(out, e.Conflicts)
}

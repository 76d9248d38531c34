package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/rollout"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

func newRenderSyncset(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "syncset",
		Short: "Render the OpenShift Template of Hive SelectorSyncSets",
		Long: `Render the OpenShift Template of Hive SelectorSyncSets. Any pipeline can apply it. The sets are for classic
clusters and, if the configuration has the key "hosted", for hosted ones.

With --previous, the output is all that the hub should have next. The exit status is then 1, and nothing is
written, for a change that "guardbee fleet rollout" would refuse.`,
		Example: `  guardbee render syncset --out build/selectorsyncset.yaml
  guardbee render syncset --config guardbee.yaml --previous on-hub.yaml --exclude pod-validation
  guardbee render syncset --config guardbee.yaml --list --previous sets.yaml --ring canary --out sets.yaml`,
		Args: cobra.NoArgs,
	}
	loadFleet, write, values, flags := addExclude(command, g), addOut(command), addParameters(command), command.Flags()
	list := flags.Bool("list", false, "fill in the parameters from -p, and write a List in place of a Template")
	step := &syncsetStep{command: command}
	flags.StringVar(&step.previous, "previous", "", "the `FILE` of the last output, or of the sets that the hub has now")
	flags.StringVar(&step.ring, "ring", "", "with --previous: give the release only to the ring with this `NAME`")
	flags.BoolVar(&step.endTakeover, "end-takeover", false, "with --previous: remove the first release's objects from every cluster")
	flags.StringArrayVar(&step.inventories, "inventory", nil, "with --previous: judge the change on the ClusterDeployments in this `FILE`; may be repeated")
	addAllowances(command, &step.allowed)
	command.RunE = func(*cobra.Command, []string) error {
		fleet, err := loadFleet()
		if err != nil {
			return err
		}
		if len(values) > 0 && !*list {
			return errors.New("-p needs --list, since a Template keeps its parameters")
		}
		if err := step.check(fleet); err != nil {
			return err
		}
		sets, err := syncset.Render(fleet)
		if reader := values.reader(command); err == nil && *list {
			sets, err = reader.Process(sets)
			err = cmp.Or(err, reader.Unused())
		}
		if err == nil && step.previous != "" {
			sets, err = step.render(sets)
		}
		if err != nil {
			return err
		}
		encode := syncset.List
		if !*list {
			encode = func(sets []syncset.Set) ([]byte, error) {
				return syncset.Template("selectorsyncset-template", syncset.ParametersOf(fleet), sets)
			}
		}
		text, err := encode(sets)
		if err != nil {
			return err
		}
		return write(text)
	}
	return command
}

// syncsetStep takes a pipeline from its previous sets to the next.
type syncsetStep struct {
	command        *cobra.Command
	previous, ring string
	endTakeover    bool
	inventories    []string
	allowed        rollout.Allowances
}

func (s *syncsetStep) check(fleet *config.Fleet) error {
	if s.ring != "" {
		if _, err := fleet.Ring(s.ring); err != nil {
			return err
		}
	}
	for _, flag := range []string{"ring", "end-takeover", "inventory", "allow-leaving", "allow-empty-ring", "allow-gaps"} {
		if s.command.Flags().Changed(flag) && s.previous == "" {
			return fmt.Errorf("--%s needs --previous: give your last output, or save the hub's sets with `oc get selectorsyncsets -l %s=%s -o yaml`",
				flag, syncset.FleetLabel, fleet.Names.Sets)
		}
	}
	return nil
}

func (s *syncsetStep) render(next []syncset.Set) ([]syncset.Set, error) {
	onHub, err := (&syncset.Reader{Stdin: s.command.InOrStdin(), KeepMissing: true}).Read(s.previous)
	var known inventory.Inventory
	if err == nil && len(s.inventories) > 0 {
		known, err = inventory.Read(s.inventories, s.command.InOrStdin())
	}
	if err != nil {
		return nil, err
	}
	current, others := predict.Split(onHub, next)
	// The whole release is judged, so that a mistake is found at the first ring.
	final, err := transition.Step(current, next, transition.AllRings)
	if err != nil {
		return nil, err
	}
	diff := predict.CompareOnHub(current, final, others, known.Clusters)
	hosted.AddDiff(&diff, current, final, known)
	diff.EmptyRings = status.EmptyRings(next, known.Clusters)
	if objection := s.allowed.Objection(diff); objection != "" {
		writeGaps(s.command.ErrOrStderr(), diff.Gaps)
		writeHazards(s.command.ErrOrStderr(), diff.Hazards)
		s.command.PrintErrf("\nguardbee: refused, and nothing was written: %s\n", objection)
		return nil, errFinding
	}
	if s.ring != "" && slices.ContainsFunc(current, syncset.AwaitsImage) {
		return nil, fmt.Errorf("%s: its image is still a parameter, so every ring would take this release's; give the output of --list, of oc process or of oc get", s.previous)
	}
	sets := final
	if s.ring != "" {
		sets, err = transition.Step(current, next, s.ring)
	}
	if err == nil && len(transition.TakingOver(sets)) > 0 {
		sets, err = s.takeOver(current, sets)
	}
	return transition.WithEmptied(current, sets), err
}

func (s *syncsetStep) takeOver(current, sets []syncset.Set) ([]syncset.Set, error) {
	if !s.endTakeover {
		s.command.PrintErrln("note: this is a takeover, so clusters keep their old webhooks. Once `guardbee fleet status` shows every " +
			"cluster as current, render again with --end-takeover, or run `guardbee fleet adopt`, which need not wait for every cluster")
		return sets, nil
	}
	if len(transition.TakingOver(current)) == 0 || transition.Unreached(current) || transition.IsOlder(current) {
		return nil, errors.New("--end-takeover: some ring does not have the release yet; give it to every ring first")
	}
	return transition.EndTakeover(sets)
}

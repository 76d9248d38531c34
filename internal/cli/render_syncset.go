package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

func newRenderSyncset(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "syncset",
		Short: "Render the OpenShift Template of Hive SelectorSyncSets for classic clusters",
		Long: "Render the OpenShift Template of Hive SelectorSyncSets for classic clusters. Write the sets to a hub with " +
			"`guardbee fleet rollout` or `oc apply --server-side`: some are too large for client-side apply, which also strips their nulls.",
		Example: `  guardbee render syncset --out build/selectorsyncset.yaml
  guardbee render syncset --config guardbee.yaml --previous on-hub.yaml --exclude pod-validation
  guardbee render syncset --config guardbee.yaml --previous on-hub.yaml --ring canary`,
		Args: cobra.NoArgs,
	}
	loadFleet, write := addExclude(command, g), addOut(command)
	previous := command.Flags().String("previous", "", "the `FILE` of sets that the hub has now. The output is then all that it should have next")
	ring := command.Flags().String("ring", "", "with --previous: give the release only to the ring with this `NAME`")
	command.RunE = func(*cobra.Command, []string) error {
		fleet, err := loadFleet()
		if err != nil {
			return err
		}
		if err := checkRing(fleet, *ring, *previous); err != nil {
			return err
		}
		sets, err := syncset.Render(fleet)
		if err == nil && *previous != "" {
			sets, err = renderStep(command, sets, *ring, *previous)
		}
		if err != nil {
			return err
		}
		text, err := syncset.Template("selectorsyncset-template", syncset.Parameters, sets)
		if err != nil {
			return err
		}
		return write(text)
	}
	return command
}

func checkRing(fleet *config.Fleet, ring, previous string) error {
	if ring == "" {
		return nil
	}
	if _, err := fleet.Ring(ring); err != nil || previous != "" {
		return err
	}
	return fmt.Errorf("--ring needs --previous, because only the hub's sets show what a ring has now and must give up; save them with "+
		"`oc get selectorsyncsets -l '%s=%s,%s in (apply,prune)' -o yaml`", syncset.FleetLabel, fleet.Names.Sets, syncset.RoleLabel)
}

func renderStep(command *cobra.Command, next []syncset.Set, ring, previous string) ([]syncset.Set, error) {
	onHub, err := (&syncset.Reader{Stdin: command.InOrStdin(), KeepMissing: true}).Read(previous)
	if err != nil {
		return nil, err
	}
	current, others := predict.Split(onHub, next)
	if diff := predict.CompareOnHub(current, next, others, nil); !diff.Safe() {
		writeHazards(command.ErrOrStderr(), diff.Hazards)
		return nil, errFinding
	}
	if slices.ContainsFunc(current, syncset.AwaitsImage) {
		return nil, fmt.Errorf("%s: its image is still a parameter, so every ring would take this release's; give the sets as the hub has them, from oc process or oc get", previous)
	}
	if overlap := transition.Overlap(current, next, ring); overlap != nil {
		command.PrintErrln("note: the release adds webhooks that cannot work until their CA bundles are injected, so this output goes only part " +
			"of the way. Apply it, wait until `guardbee fleet status` shows the clusters as current, and run this command again with the hub's sets")
		return overlap, nil
	}
	sets, err := transition.Step(current, next, ring)
	if transition.Supersedes(sets) {
		command.PrintErrln("note: the release replaces some webhook configurations, and this output keeps the old ones. Once every cluster has " +
			"the release and runs its new pods, apply the output of `render syncset` without --previous to remove them")
	}
	return sets, err
}

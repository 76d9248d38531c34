package cli

import (
	"errors"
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
		Example: `  guardbee render syncset --out build/selectorsyncset.yaml
  guardbee render syncset --config guardbee.yaml --ring canary --exclude pod-validation
  guardbee render syncset --config guardbee.yaml --ring canary --previous on-hub.yaml`,
		Args: cobra.NoArgs,
	}
	loadFleet, write := addExclude(command, g), addOut(command)
	ring := command.Flags().String("ring", "", "render only the sets of the ring with this `NAME`")
	previous := command.Flags().String("previous", "", "with --ring: the `FILE` of sets that the hub has now. The output is then all that it should have next")
	command.RunE = func(*cobra.Command, []string) error {
		fleet, err := loadFleet()
		if err != nil {
			return err
		}
		var sets []syncset.Set
		if *previous == "" {
			sets, err = syncset.Render(fleet, *ring)
		} else {
			sets, err = renderStep(command, fleet, *ring, *previous)
		}
		if err != nil {
			return err
		}
		text, err := syncset.Template("selectorsyncset-template", syncset.Parameters, sets)
		if err != nil {
			return err
		}
		for _, name := range syncset.TooLargeForClientSide(sets) {
			command.PrintErrf("note: the set %s is too large for client-side apply, whose limit is %d KiB; use `oc apply --server-side` or `guardbee fleet rollout`\n",
				name, syncset.ClientSideLimit>>10)
		}
		return write(text)
	}
	return command
}

func renderStep(command *cobra.Command, fleet *config.Fleet, ring, previous string) ([]syncset.Set, error) {
	if ring == "" {
		return nil, errors.New("--previous needs --ring")
	}
	if _, err := fleet.Ring(ring); err != nil {
		return nil, err
	}
	onHub, err := (&syncset.Reader{Stdin: command.InOrStdin(), KeepMissing: true}).Read(previous)
	if err != nil {
		return nil, err
	}
	next, err := syncset.Render(fleet, "")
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
	return transition.Step(current, next, ring)
}

package cli

import (
	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/pkg/syncset"
)

func newRenderSyncset(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "syncset",
		Short: "Render the OpenShift Template of Hive SelectorSyncSets for classic clusters",
		Example: `  guardbee render syncset --out build/selectorsyncset.yaml
  guardbee render syncset --config guardbee.yaml --ring canary --exclude pod-validation`,
		Args: cobra.NoArgs,
	}
	loadFleet, write := addExclude(command, g), addOut(command)
	ring := command.Flags().String("ring", "", "render only the sets of the ring with this `NAME`")
	command.RunE = func(*cobra.Command, []string) error {
		fleet, err := loadFleet()
		if err != nil {
			return err
		}
		sets, err := syncset.Render(fleet, *ring)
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

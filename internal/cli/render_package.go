package cli

import (
	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/render/hypershift"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
)

func newRenderPackage(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "package",
		Short: "Render the package-operator package for HyperShift's hosted clusters",
		Long: "Render the package-operator package for HyperShift's hosted clusters. Beside it goes " + syncset.TemplateFile +
			",\nthe Template that delivers it through Hive and ACM, which package-operator ignores.",
		Example: "  guardbee render package --out build/package",
		Args:    cobra.NoArgs,
	}
	loadFleet, findRing, write := addExclude(command, g), addRing(command), addOutFolder(command)
	command.RunE = func(*cobra.Command, []string) error {
		fleet, err := loadFleet()
		if err != nil {
			return err
		}
		ring, err := findRing(fleet, nil)
		if err != nil {
			return err
		}
		fleet = fleet.InRing(ring)
		files, err := hypershift.Render(fleet)
		if err != nil {
			return err
		}
		if err := write(files); err != nil {
			return err
		}
		command.PrintErrf("Wrote a package of %d guardrails, and the Template for the Hive hub, %s.\n", len(fleet.On(guardrail.Hosted)), syncset.TemplateFile)
		return nil
	}
	return command
}

package cli

import (
	"maps"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/render/hypershift"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
)

func newRenderPackage(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "package",
		Short: "Render the package-operator package for HyperShift's hosted clusters",
		Long: `Render the package-operator package for HyperShift's hosted clusters.

If the configuration has the key "hosted", the fleet's sets deliver the package, ring by ring. Otherwise
` + syncset.TemplateFile + `, which is written beside it, delivers it to every hosted cluster at once.`,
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
		files, err := hypershift.Render(fleet, ring)
		if err != nil {
			return err
		}
		fleet = fleet.InRing(ring)
		if fleet.Hosted != nil {
			// The Templates would install the package a second time.
			const instead = "# The configuration has the key hosted, so the sets of `guardbee render syncset` deliver this package.\n"
			files[syncset.TemplateFile], files[syncset.HandBackFile] = []byte(instead), []byte(instead)
			if err := write(files); err != nil {
				return err
			}
			command.PrintErrf("Wrote a package of %d guardrails, for every ring. The fleet's sets deliver its image.\n", len(fleet.On(guardrail.Hosted)))
			return nil
		}
		templates, err := syncset.PackageTemplates(fleet)
		if err != nil {
			return err
		}
		maps.Copy(files, templates)
		if err := write(files); err != nil {
			return err
		}
		command.PrintErrf("Wrote a package of %d guardrails, and the Template for the Hive hub, %s.\n", len(fleet.On(guardrail.Hosted)), syncset.TemplateFile)
		return nil
	}
	return command
}

package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/render/olm"
	"github.com/guardbee/guardbee/pkg/syncset"
)

func newRenderOLM(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "olm",
		Short: "Render an OLM bundle, its catalog, and the Template that rolls it out",
		Long: "Render an OLM bundle (manifests/ and metadata/), a file-based catalog that holds it (catalog/), and the\n" +
			"Template that subscribes the fleet to that catalog through Hive (" + syncset.TemplateFile + ").",
		Example: "  guardbee render olm --out dist/bundle --image registry.example.com/guardbee:v1.2.0 --version 1.2.0",
		Args:    cobra.NoArgs,
	}
	loadFleet, findRing, write := addExclude(command, g), addRing(command), addOutFolder(command)
	cluster := addLabels(command, "use the ring and the guardrails of a ClusterDeployment with these labels (default: only guardrails that need no label)")
	var options olm.Options
	flags := command.Flags()
	flags.StringVar(&options.Image, "image", "", "the server's image `REF`")
	flags.StringVar(&options.Version, "version", "", "the bundle's version, `X.Y.Z`")
	flags.StringVar(&options.BundleImage, "bundle-image", "", "the `REF` that the bundle's image will have (default: the server's repository, with -bundle:vX.Y.Z)")
	flags.StringVar(&options.Replaces, "replaces", "", "the previous version, `X.Y.Z`; every earlier one can upgrade without this")
	cobra.CheckErr(errors.Join(command.MarkFlagRequired("image"), command.MarkFlagRequired("version")))
	command.RunE = func(*cobra.Command, []string) error {
		fleet, err := loadFleet()
		if err != nil {
			return err
		}
		options.Labels = cluster.set
		if options.Ring, err = findRing(fleet, cluster.set); err != nil {
			return err
		}
		bundle, err := olm.Render(fleet, options)
		if err != nil {
			return err
		}
		if err := write(bundle.Files); err != nil {
			return err
		}
		command.PrintErrf("Wrote a bundle of %d guardrails, its catalog, and the Template for the Hive hub, %s.\n", len(bundle.Guardrails), syncset.TemplateFile)
		for _, note := range bundle.Notes {
			command.PrintErrf("note: %s\n", note)
		}
		return nil
	}
	return command
}

package cli

import (
	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/pkg/manifests"
)

func newRenderManifests(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:     "manifests",
		Short:   "Render one cluster's plain objects",
		Example: "  guardbee render manifests --image IMAGE --labels api.openshift.com/managed=true,hive.openshift.io/version-major-minor=4.19",
		Args:    cobra.NoArgs,
	}
	loadFleet, write := addExclude(command, g), addOut(command)
	cluster := addLabels(command, "the ClusterDeployment's labels (default: a cluster of the fleet with no others)")
	image := command.Flags().String("image", "guardbee:latest", "the server's image `REF`")
	command.RunE = func(*cobra.Command, []string) error {
		fleet, err := loadFleet()
		if err != nil {
			return err
		}
		if !cluster.inFleet(fleet) {
			return write(nil)
		}
		objects, err := manifests.Classic(fleet, cluster.set, *image)
		if err != nil {
			return err
		}
		text, err := manifests.YAML(objects)
		if err != nil {
			return err
		}
		return write(text)
	}
	return command
}

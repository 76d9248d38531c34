package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
)

func newRenderManifests(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "manifests",
		Short: "Render one cluster's plain objects",
		Example: `  guardbee render manifests --image IMAGE --labels api.openshift.com/managed=true,hive.openshift.io/version-major-minor=4.19
  guardbee render manifests --image IMAGE --target kubernetes --kube-version 1.34 | kubectl apply -f -`,
		Args: cobra.NoArgs,
	}
	loadFleet, write := addExclude(command, g), addOut(command)
	cluster := addLabels(command, "the ClusterDeployment's labels (default: a cluster of the fleet with no others)")
	image := command.Flags().String("image", "guardbee:latest", "the server's image `REF`")
	target := addChoice(command, "target", "", "the kind of cluster", "openshift", "kubernetes")
	plain := addKubernetesFlags(command)

	openShift := func(fleet *config.Fleet) ([]manifests.Object, error) {
		if err := cmp.Or(plain.refuseAny(), cluster.requireInFleet(fleet)); err != nil {
			return nil, err
		}
		classic, err := manifests.Classic(fleet, cluster.set, *image)
		for _, e := range fleet.ExceptionsOn(cluster.set) {
			classic.Objects = append(classic.Objects, manifests.Exception(fleet, e.ID(), e)...)
		}
		return classic.Objects, err
	}
	kubernetes := func(fleet *config.Fleet) ([]manifests.Object, error) {
		certificate, err := plain.certificate(command)
		if err != nil {
			return nil, err
		}
		plain.options.Image, plain.options.Labels, plain.options.Certificate = *image, cluster.set, certificate
		objects, err := manifests.Kubernetes(fleet, plain.options)
		if err != nil || certificate == nil {
			return objects, err
		}
		if plain.previous == "" && len(plain.authorities) < 2 {
			command.PrintErrln("note: if the cluster's pods have a certificate from another CA, add --previous, or calls to them fail until they are replaced")
		}
		if certificate.Key == nil {
			command.PrintErrf("note: the server waits for its Secret: kubectl --namespace %s create secret tls %s --cert FILE --key FILE\n", fleet.Names.Namespace, fleet.Names.Secret)
		}
		return objects, nil
	}
	command.RunE = func(*cobra.Command, []string) error {
		fleet, err := loadFleet()
		if err != nil {
			return err
		}
		render := openShift
		if target.value == "kubernetes" {
			render = kubernetes
		}
		objects, err := render(fleet)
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

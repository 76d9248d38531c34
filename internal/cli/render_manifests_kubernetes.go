package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/render/manifests"
)

// kubernetesFlags are the flags of --target kubernetes.
type kubernetesFlags struct {
	set                  *pflag.FlagSet
	options              manifests.KubernetesOptions
	chain, key, previous string
	authorities          []string
}

func addKubernetesFlags(command *cobra.Command) *kubernetesFlags {
	k := &kubernetesFlags{set: pflag.NewFlagSet("", pflag.ContinueOnError)}
	k.set.StringVar(&k.options.Version, "kube-version", manifests.DefaultKubernetesVersion, "kubernetes: the cluster's `VERSION`; before 1.30 it gets no native policies")
	k.set.BoolVar(&k.options.Monitoring, "monitoring", false, "kubernetes: add a ServiceMonitor and alerts for the Prometheus Operator")
	k.set.StringVar(&k.chain, "tls-cert", "", "kubernetes: the serving certificate's PEM `FILE` (default: cert-manager issues one)")
	k.set.StringArrayVar(&k.authorities, "tls-ca", nil, "kubernetes: its CA's PEM `FILE`, unless that ends the --tls-cert file; may be repeated")
	k.set.StringVar(&k.key, "tls-key", "", "kubernetes: its key's PEM `FILE`, to put the Secret in the output (default: you create the Secret)")
	k.set.StringVar(&k.previous, "previous", "", "kubernetes: a `FILE` with the server's pods as they are now, or the last output, so that their certificate stays trusted while they are replaced")
	command.Flags().AddFlagSet(k.set)
	return k
}

func (k *kubernetesFlags) refuseAny() (err error) {
	k.set.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed {
			err = errors.Join(err, fmt.Errorf("--%s needs --target kubernetes", flag.Name))
		}
	})
	return err
}

func (k *kubernetesFlags) certificate(command *cobra.Command) (*manifests.Certificate, error) {
	switch out := command.Flag("out").Value.String(); {
	case k.chain == "" && (k.key != "" || k.previous != "" || len(k.authorities) > 0):
		return nil, errors.New("--tls-ca, --tls-key and --previous need --tls-cert")
	case k.chain == "":
		return nil, nil
	case k.key != "" && out != "" && out != "-":
		return nil, errors.New("--out would leave the private key in a file that others can read; pipe the output to kubectl, or drop --tls-key and create the Secret yourself")
	}
	var errs []error
	read := func(path string) *manifests.PEM {
		if path == "" {
			return nil
		}
		text, err := readPEM(path, command.InOrStdin())
		errs = append(errs, err)
		return &manifests.PEM{Name: input.Name(path), Text: text}
	}
	certificate := &manifests.Certificate{Chain: read(k.chain), Key: read(k.key)}
	for _, path := range k.authorities {
		if file := read(path); file != nil {
			certificate.Authorities = append(certificate.Authorities, file)
		}
	}
	if k.previous != "" {
		errs = append(errs, input.Each(k.previous, command.InOrStdin(), maxPrevious, func(object input.Object) error {
			served, err := servedCertificate(object)
			if served != nil {
				certificate.Previous = append(certificate.Previous, served)
			}
			return err
		}))
	}
	return certificate, errors.Join(errs...)
}

const maxPrevious = 64 << 20

// servedCertificate is that of a Pod or a Deployment of the server, and nil for any other object.
func servedCertificate(object input.Object) (*manifests.PEM, error) {
	if object.Kind != "Pod" && object.Kind != "Deployment" {
		return nil, nil
	}
	type annotated struct {
		Metadata struct{ Annotations map[string]string }
	}
	var workload struct {
		annotated
		Spec struct{ Template annotated }
	}
	if err := json.Unmarshal(object.JSON, &workload); err != nil {
		return nil, err
	}
	text := cmp.Or(workload.Metadata.Annotations[manifests.CertificateAnnotation], workload.Spec.Template.Metadata.Annotations[manifests.CertificateAnnotation])
	if text == "" {
		return nil, fmt.Errorf("this %s was not rendered with --tls-cert, so its certificate is unknown; in place of --previous, add its CA with --tls-ca", object.Kind)
	}
	return &manifests.PEM{Name: object.Place, Text: []byte(text)}, nil
}

// maxPEM is ample for a chain. Every webhook configuration holds a copy of the authorities.
const maxPEM = 64 << 10

func readPEM(path string, stdin io.Reader) ([]byte, error) {
	file, err := input.Open(path, stdin)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(input.Text(file), maxPEM+1))
	if len(text) > maxPEM {
		return nil, fmt.Errorf("%s: larger than the limit of %d KiB", input.Name(path), maxPEM>>10)
	}
	return text, err
}

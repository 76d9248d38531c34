package node

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	olm "github.com/operator-framework/api/crds"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/test/rig/controlplane"
)

// crds are few, because each slows an API server's start.
func (o Options) crds() ([]*controlplane.CRD, error) {
	var crds []*controlplane.CRD
	if o.OpenShift {
		all, err := controlplane.OpenShiftCRDs()
		if err != nil {
			return nil, err
		}
		// OLM reads the first two wherever their API group is served.
		kinds := []string{"APIServer", "Proxy", "ImageDigestMirrorSet", "PrometheusRule", "ServiceMonitor"}
		crds = slices.DeleteFunc(all, func(crd *controlplane.CRD) bool { return !slices.Contains(kinds, crd.Spec.Names.Kind) })
	}
	if o.OLM {
		crds = append(crds, olm.CatalogSource(), olm.ClusterServiceVersion(), olm.InstallPlan(), olm.OLMConfig(), olm.Operator(),
			olm.OperatorCondition(), olm.OperatorGroup(), olm.Subscription())
	}
	if !o.CertManager {
		return crds, nil
	}
	source, err := controlplane.Output(exec.Command("go", "-C", ControllersModule(), "list", "-m", "-f", "{{.Dir}}", "github.com/cert-manager/cert-manager"))
	if err != nil {
		return nil, err
	}
	files, err := filepath.Glob(filepath.Join(source, "deploy", "crds", "cert-manager.io_*.yaml"))
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		crd := &controlplane.CRD{}
		if err := yaml.Unmarshal(text, crd); err != nil {
			return nil, err
		}
		crds = append(crds, crd)
	}
	return crds, err
}

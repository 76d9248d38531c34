package controlplane

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/yaml"
)

// CRD is short for the type that this package hands out.
type CRD = apiextensionsv1.CustomResourceDefinition

const monitoringGroup = "monitoring.coreos.com"

// openShiftManifests names, for each package of github.com/openshift/api, the resources that guardrails match or read.
// A suffix picks the Default feature set where the manifests differ.
var openShiftManifests = map[string][]string{
	"config/v1": {
		"apiservers-Default", "clusterversions-Default", "featuregates", "imagedigestmirrorsets", "imagetagmirrorsets",
		"ingresses", "networks", "proxies", "schedulers-SelfManagedHA-Default",
	},
	"imageregistry/v1":        {"configs"},
	"machine/v1":              {"controlplanemachinesets-Default"},
	"machine/v1beta1":         {"machinehealthchecks", "machines-Default", "machinesets-Default"},
	"machineconfiguration/v1": {"machineconfigpools-Default", "machineconfigs"},
	"network/v1":              {"netnamespaces"},
	"operator/v1":             {"ingresscontrollers", "kubeapiservers-Default", "networks-Default", "openshiftapiservers"},
	"operator/v1alpha1":       {"imagecontentsourcepolicies"},
	"quota/v1":                {"clusterresourcequotas"},
	"security/v1":             {"securitycontextconstraints"},
}

// standIns are the kinds that guardrails match and github.com/openshift/api has no CRD for.
// ImageStreamTag cannot be one: its names hold a colon, which a custom resource's may not.
var standIns = []struct {
	apiVersion, kind, plural string
	scope                    apiextensionsv1.ResourceScope
}{
	{"addons.managed.openshift.io/v1alpha1", "Addon", "addons", apiextensionsv1.ClusterScoped},
	{"autoscaling.openshift.io/v1", "ClusterAutoscaler", "clusterautoscalers", apiextensionsv1.ClusterScoped},
	{"autoscaling.openshift.io/v1beta1", "MachineAutoscaler", "machineautoscalers", apiextensionsv1.NamespaceScoped},
	{"cloudcredential.openshift.io/v1", "CredentialsRequest", "credentialsrequests", apiextensionsv1.NamespaceScoped},
	{"cloudingress.managed.openshift.io/v1alpha1", "PublishingStrategy", "publishingstrategies", apiextensionsv1.NamespaceScoped},
	{"hypershift.openshift.io/v1beta1", "HostedCluster", "hostedclusters", apiextensionsv1.NamespaceScoped},
	{"hypershift.openshift.io/v1beta1", "HostedControlPlane", "hostedcontrolplanes", apiextensionsv1.NamespaceScoped},
	{"logging.openshift.io/v1", "ClusterLogging", "clusterloggings", apiextensionsv1.NamespaceScoped},
	{"managed.openshift.io/v1alpha1", "CustomDomain", "customdomains", apiextensionsv1.ClusterScoped},
	{"managed.openshift.io/v1alpha1", "SubjectPermission", "subjectpermissions", apiextensionsv1.NamespaceScoped},
	{monitoringGroup + "/v1", "PrometheusRule", "prometheusrules", apiextensionsv1.NamespaceScoped},
	{monitoringGroup + "/v1", "ServiceMonitor", "servicemonitors", apiextensionsv1.NamespaceScoped},
	{"ocmagent.managed.openshift.io/v1alpha1", "OcmAgent", "ocmagents", apiextensionsv1.NamespaceScoped},
	{"project.openshift.io/v1", "Project", "projects", apiextensionsv1.ClusterScoped},
	{"project.openshift.io/v1", "ProjectRequest", "projectrequests", apiextensionsv1.ClusterScoped},
	{"splunkforwarder.managed.openshift.io/v1alpha1", "SplunkForwarder", "splunkforwarders", apiextensionsv1.NamespaceScoped},
	{"upgrade.managed.openshift.io/v1alpha1", "UpgradeConfig", "upgradeconfigs", apiextensionsv1.NamespaceScoped},
	{"work.open-cluster-management.io/v1", "ManifestWork", "manifestworks", apiextensionsv1.NamespaceScoped},
}

// OpenShiftCRDs returns a CRD for each kind that the built-in guardrails name: OpenShift's own where
// github.com/openshift/api has it, otherwise a StandInCRD.
func OpenShiftCRDs() ([]*CRD, error) {
	root, err := moduleDir("github.com/openshift/api")
	if err != nil {
		return nil, err
	}
	var crds []*CRD
	for pkg, resources := range openShiftManifests {
		for _, resource := range resources {
			crd, err := readCRD(filepath.Join(root, pkg, "zz_generated.crd-manifests"), "*_"+resource+".crd.yaml")
			if err != nil {
				return nil, err
			}
			crds = append(crds, crd)
		}
	}
	for _, s := range standIns {
		crds = append(crds, StandInCRD(s.apiVersion, s.kind, s.plural, s.scope))
	}
	slices.SortFunc(crds, func(a, b *CRD) int { return strings.Compare(a.Name, b.Name) })
	return crds, nil
}

// StandInCRD returns a CRD that has a status subresource and accepts any fields.
func StandInCRD(apiVersion, kind, plural string, scope apiextensionsv1.ResourceScope) *CRD {
	group, version, _ := strings.Cut(apiVersion, "/")
	crd := &CRD{Spec: apiextensionsv1.CustomResourceDefinitionSpec{
		Group: group,
		Scope: scope,
		Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: kind, Plural: plural},
		Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
			Name: version, Served: true, Storage: true,
			Subresources: &apiextensionsv1.CustomResourceSubresources{Status: &apiextensionsv1.CustomResourceSubresourceStatus{}},
			Schema: &apiextensionsv1.CustomResourceValidation{
				OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)},
			},
		}},
	}}
	crd.Name = plural + "." + group
	return crd
}

// HiveCRDs returns the CRDs of the Hive kinds that guardbee uses, generated from Hive's types on first use.
func HiveCRDs() ([]*CRD, error) {
	const module = "github.com/openshift/hive/apis"
	source, err := moduleDir(module)
	if err != nil {
		return nil, err
	}
	dir, err := Cached("hive-crds-"+filepath.Base(source), func(dir string) error {
		_, err := tool("controller-gen", "crd", "paths="+module+"/hive/v1", "paths="+module+"/hiveinternal/v1alpha1", "output:crd:dir="+dir)
		return err
	})
	if err != nil {
		return nil, err
	}
	var crds []*CRD
	for _, resource := range []string{"clusterdeployments", "clustersyncleases", "clustersyncs", "selectorsyncsets", "syncsets"} {
		crd, err := readCRD(dir, "*_"+resource+".yaml")
		if err != nil {
			return nil, err
		}
		crds = append(crds, crd)
	}
	return crds, nil
}

func readCRD(dir, pattern string) (*CRD, error) {
	files, err := filepath.Glob(filepath.Join(dir, pattern))
	if err != nil {
		return nil, err
	}
	if len(files) != 1 {
		return nil, fmt.Errorf("%s has %d files like %s, want 1", dir, len(files), pattern)
	}
	data, err := os.ReadFile(files[0])
	if err != nil {
		return nil, err
	}
	crd := &CRD{}
	if err := yaml.Unmarshal(data, crd); err != nil {
		return nil, fmt.Errorf("%s: %w", files[0], err)
	}
	return crd, nil
}

func (o Options) crds() ([]*CRD, error) {
	var crds []*CRD
	if o.OpenShift {
		openShift, err := OpenShiftCRDs()
		if err != nil {
			return nil, err
		}
		for _, crd := range openShift {
			if !o.WithoutMonitoring || crd.Spec.Group != monitoringGroup {
				crds = append(crds, crd)
			}
		}
	}
	if o.Hive {
		hive, err := HiveCRDs()
		if err != nil {
			return nil, err
		}
		crds = append(crds, hive...)
	}
	return append(crds, o.CRDs...), nil
}

// InstallCRDs creates crds and waits until they are served. The arguments are not changed.
func (c *Cluster) InstallCRDs(crds ...*CRD) error {
	ctx := context.Background()
	for _, crd := range crds {
		err := c.Client.Create(ctx, crd.DeepCopy())
		if apierrors.IsInvalid(err) && strings.Contains(err.Error(), "x-kubernetes-validations") && c.version != DefaultVersion {
			// Today's rules use CEL libraries that older API servers lack.
			err = c.Client.Create(ctx, withoutRules(crd))
		}
		if err != nil {
			return fmt.Errorf("installing the CRD %s: %w", crd.Name, err)
		}
	}
	return envtest.WaitForCRDs(c.Config, crds, envtest.CRDInstallOptions{MaxTime: patience, PollInterval: pollInterval})
}

func withoutRules(crd *CRD) *CRD {
	crd = crd.DeepCopy()
	for _, version := range crd.Spec.Versions {
		dropRules(version.Schema.OpenAPIV3Schema)
	}
	return crd
}

func dropRules(schema *apiextensionsv1.JSONSchemaProps) {
	if schema == nil {
		return
	}
	schema.XValidations = nil
	for name, property := range schema.Properties {
		dropRules(&property)
		schema.Properties[name] = property
	}
	if schema.Items != nil {
		dropRules(schema.Items.Schema)
	}
	if schema.AdditionalProperties != nil {
		dropRules(schema.AdditionalProperties.Schema)
	}
}

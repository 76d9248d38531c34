package olm_test

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/blang/semver/v4"
	hivev1 "github.com/openshift/hive/apis/hive/v1"
	olmmanifests "github.com/operator-framework/api/pkg/manifests"
	"github.com/operator-framework/api/pkg/operators/v1alpha1"
	olmvalidation "github.com/operator-framework/api/pkg/validation"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/hivesim"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const image = "registry.example.com:5000/sre/guardbee:v1.2.0"

var catalogParameters = map[string]string{"REGISTRY_IMG": "registry.example.com/catalog", "IMAGE_DIGEST": "sha256:abc"}

type rendered struct {
	*olmmanifests.Bundle
	folder, notes string
}

// renderBundle holds every bundle to operator-framework's validators, and to OLM's rules at install time.
func renderBundle(t *testing.T, args ...string) rendered {
	t.Helper()
	folder := t.TempDir()
	_, notes := sandbox.Render(t, append([]string{"olm", "--out", folder, "--image", image, "--version", "1.2.0"}, args...)...)
	bundle, err := olmmanifests.GetBundleFromDir(folder)
	require.NoError(t, err)
	validators := slices.Concat(olmvalidation.DefaultBundleValidators).WithValidators(
		olmvalidation.ObjectValidator, olmvalidation.AlphaDeprecatedAPIsValidator, olmvalidation.GoodPracticesValidator,
		olmvalidation.OperatorHubV2Validator, olmvalidation.StandardCapabilitiesValidator, olmvalidation.StandardCategoriesValidator)
	for _, result := range validators.Validate(bundle.ObjectsToValidate()...) {
		assert.Empty(t, result.Errors)
	}
	sandbox.One[v1alpha1.ClusterServiceVersion](t, bundle.Objects, v1alpha1.ClusterServiceVersionKind)
	for _, object := range bundle.Objects {
		assert.Contains(t, []string{v1alpha1.ClusterServiceVersionKind, "Service", "PodDisruptionBudget"}, object.GetKind())
		assert.Empty(t, object.GetNamespace())
	}
	seen := map[string]bool{}
	for _, definition := range bundle.CSV.Spec.WebhookDefinitions {
		assert.False(t, seen[definition.GenerateName])
		seen[definition.GenerateName] = true
		assert.Empty(t, validation.IsValidLabelValue(definition.GenerateName))
		for _, rule := range definition.Rules {
			for _, refused := range []string{"*", "operators.coreos.com", "admissionregistration.k8s.io"} {
				assert.NotContains(t, rule.APIGroups, refused)
			}
		}
	}
	return rendered{bundle, folder, notes}
}

func (r rendered) sets(t *testing.T) []hivev1.SelectorSyncSet {
	sets, err := hivesim.Process(sandbox.Read(t, r.folder, "selectorsyncset.yaml.tmpl"), catalogParameters)
	require.NoError(t, err)
	return sets
}

func (r rendered) deployment() v1alpha1.StrategyDeploymentSpec {
	return r.CSV.Spec.InstallStrategy.StrategySpec.DeploymentSpecs[0]
}

func (r rendered) permissions() v1alpha1.StrategyDeploymentPermissions {
	return r.CSV.Spec.InstallStrategy.StrategySpec.ClusterPermissions[0]
}

func TestTheDefaultBundleHasTheUngatedGuardrailsAndNoAccess(t *testing.T) {
	bundle := renderBundle(t)
	fleet, err := config.Load("")
	require.NoError(t, err)
	assert.Len(t, bundle.CSV.Spec.WebhookDefinitions, len(fleet.Placed(guardrail.Classic, nil)))
	for _, mode := range bundle.CSV.Spec.InstallModes {
		assert.Equal(t, mode.Type == v1alpha1.InstallModeTypeAllNamespaces, mode.Supported, mode.Type)
	}
	pod := bundle.deployment().Spec.Template.Spec
	assert.Equal(t, image, pod.Containers[0].Image)
	assert.NotContains(t, pod.Containers[0].Args, "--match-namespaces")
	assert.Equal(t, v1alpha1.StrategyDeploymentPermissions{ServiceAccountName: pod.ServiceAccountName, Rules: []rbacv1.PolicyRule{}}, bundle.permissions())
	for _, note := range []string{"matchConditions", "native policies", "leaves out clusterlogging-validation, hcpnamespace-validation"} {
		assert.Contains(t, bundle.notes, note)
	}
}

func TestLabelsAddGatedGuardrailsAndConfineTheRollout(t *testing.T) {
	const flag = "ext-managed.openshift.io/legacy-ingress-support"
	bundle := renderBundle(t, "--labels", flag+"=false,unrelated=x")
	assert.Len(t, bundle.CSV.Spec.WebhookDefinitions, len(renderBundle(t).CSV.Spec.WebhookDefinitions)+1)
	for _, set := range bundle.sets(t) {
		assert.Contains(t, metav1.FormatLabelSelector(&set.Spec.ClusterDeploymentSelector), "api.openshift.com/managed=true,"+flag+"=false")
	}
}

func TestAWebhookFailsClosedUnlessItsClustersHavePolicies(t *testing.T) {
	for version, want := range map[string]registration.FailurePolicyType{"4.16": registration.Fail, "4.19": registration.Ignore} {
		bundle := renderBundle(t, "--labels", sandbox.Labels(version).String())
		definitions := bundle.CSV.Spec.WebhookDefinitions
		mirrors := slices.IndexFunc(definitions, func(d v1alpha1.WebhookDescription) bool {
			return strings.HasPrefix(d.GenerateName, "imagecontentpolicies-")
		})
		assert.Equal(t, want, *definitions[mirrors].FailurePolicy, version)
		subscribed, err := metav1.LabelSelectorAsSelector(&bundle.sets(t)[0].Spec.ClusterDeploymentSelector)
		require.NoError(t, err)
		assert.Equal(t, want == registration.Fail, subscribed.Matches(sandbox.Labels("4.16")), version)
		assert.True(t, subscribed.Matches(sandbox.Labels("4.20")), version)
	}
}

func TestTheExpiryAlertWaitsUntilOLMIsLate(t *testing.T) {
	monitoring, err := json.Marshal(renderBundle(t).sets(t)[2])
	require.NoError(t, err)
	assert.Regexp(t, `time\(\) \S+ 0\.5 \* 86400`, string(monitoring), "OLM renews a certificate with one day left")
}

func TestThePoliciesKeepTextThatLooksLikeAParameter(t *testing.T) {
	const text = "${REGISTRY_IMG}@${IMAGE_DIGEST} ${REGISTRY_IMG}"
	sets := renderBundle(t, "--config", sandbox.Configuration(t, "guardrails:"+strings.ReplaceAll(sandbox.AwkwardGuardrail, "${IMAGE_TAG}", text))).sets(t)
	policies, err := json.Marshal(sets[len(sets)-1])
	require.NoError(t, err)
	assert.True(t, strings.Contains(string(policies), text))
	assert.False(t, strings.Contains(string(policies), catalogParameters["REGISTRY_IMG"]))
}

func TestTheCatalogUpgradesEveryEarlierRelease(t *testing.T) {
	bundle := renderBundle(t, "--replaces", "v1.1.0")
	type entry struct{ Name, Replaces, SkipRange string }
	type document struct {
		Schema, Name, Package, DefaultChannel, Image string
		Entries                                      []entry
	}
	bySchema := map[string]document{}
	for text := range strings.SplitSeq(string(sandbox.Read(t, bundle.folder, "catalog", "catalog.yaml")), "\n---\n") {
		var d document
		require.NoError(t, yaml.Unmarshal([]byte(text), &d))
		bySchema[d.Schema] = d
	}
	head := entry{bundle.CSV.Name, "guardbee.v1.1.0", bundle.CSV.Annotations["olm.skipRange"]}
	assert.Equal(t, map[string]document{
		"olm.package": {Schema: "olm.package", Name: bundle.Package, DefaultChannel: bundle.DefaultChannel},
		"olm.channel": {Schema: "olm.channel", Name: bundle.DefaultChannel, Package: bundle.Package, Entries: []entry{head}},
		"olm.bundle":  {Schema: "olm.bundle", Name: "guardbee.v1.2.0", Package: bundle.Package, Image: "registry.example.com:5000/sre/guardbee-bundle:v1.2.0"},
	}, bySchema)
	assert.Equal(t, head.Replaces, bundle.CSV.Spec.Replaces)
	for version, upgrades := range map[string]bool{"0.0.0-dev": true, "1.1.9": true, "1.2.0-rc.1": true, "1.2.0": false, "1.10.0": false} {
		assert.Equal(t, upgrades, semver.MustParseRange(head.SkipRange)(semver.MustParse(version)), version)
	}
}

func TestTheBundleImageIsLabelledAsTheBundleIsAnnotated(t *testing.T) {
	var metadata struct{ Annotations map[string]string }
	require.NoError(t, yaml.UnmarshalStrict(sandbox.Read(t, renderBundle(t).folder, "metadata", "annotations.yaml"), &metadata))
	require.NotEmpty(t, metadata.Annotations)
	containerfile := string(sandbox.Read(t, filepath.Join(controlplane.ModuleRoot(), "build", "bundle.Containerfile")))
	for key, value := range metadata.Annotations {
		assert.Contains(t, containerfile, "LABEL "+key+`="`+value+`"`)
	}
}

func TestAGuardrailWithMutationsAndChecksHasAWebhookForEach(t *testing.T) {
	bundle := renderBundle(t, "--config", "../mutations/testdata/guardbee.yaml")
	paths := map[string]v1alpha1.WebhookAdmissionType{}
	for _, definition := range bundle.CSV.Spec.WebhookDefinitions {
		paths[*definition.WebhookPath] = definition.Type
	}
	assert.Subset(t, paths, map[string]v1alpha1.WebhookAdmissionType{
		"/claims": v1alpha1.ValidatingAdmissionWebhook, "/mutate/claims": v1alpha1.MutatingAdmissionWebhook, "/mirror": v1alpha1.MutatingAdmissionWebhook})
	sets := bundle.sets(t)
	assert.Contains(t, string(sets[len(sets)-1].Spec.Resources[0].Raw), "MutatingAdmissionPolicy")
}

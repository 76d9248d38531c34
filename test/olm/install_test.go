package olm_test

import (
	"slices"
	"testing"

	"github.com/operator-framework/api/crds"
	operatorsv1 "github.com/operator-framework/api/pkg/operators/v1"
	"github.com/operator-framework/api/pkg/operators/v1alpha1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/hivesim"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

func olmCRDs() []*controlplane.CRD {
	return []*controlplane.CRD{crds.CatalogSource(), crds.ClusterServiceVersion(), crds.OperatorGroup(), crds.Subscription()}
}

// rollOut has Hive deliver the Template, and returns the OperatorGroup.
func rollOut(t *testing.T, cluster *controlplane.Cluster, bundle rendered) *operatorsv1.OperatorGroup {
	sets := bundle.sets(t)
	hive, labels := hivesim.New(cluster.Client), map[string]string{"api.openshift.com/managed": "true"}
	require.NoError(t, hive.Sync(t.Context(), sets, labels).Err())
	assert.Empty(t, hive.Reapply(t.Context(), sets, labels).Changes())

	objects := sandbox.Resources(t, sets[0])
	catalog := sandbox.One[v1alpha1.CatalogSource](t, objects, "CatalogSource")
	assert.Equal(t, "registry.example.com/catalog@sha256:abc", catalog.Spec.Image)
	assert.Equal(t, &v1alpha1.SubscriptionSpec{CatalogSource: catalog.Name, CatalogSourceNamespace: catalog.Namespace,
		Package: bundle.Package, Channel: bundle.DefaultChannel, InstallPlanApproval: v1alpha1.ApprovalAutomatic,
	}, sandbox.One[v1alpha1.Subscription](t, objects, "Subscription").Spec)
	return sandbox.One[operatorsv1.OperatorGroup](t, objects, "OperatorGroup")
}

// install makes of a bundle what OLM does, with OLM's own code for the webhooks, and starts the pod.
func install(t *testing.T, cluster *controlplane.Cluster, bundle rendered, group *operatorsv1.OperatorGroup) {
	create := func(object client.Object) { require.NoError(t, cluster.Client.Create(t.Context(), object)) }
	namespace := group.Namespace
	for _, object := range bundle.Objects {
		object.SetNamespace(namespace)
	}
	require.NoError(t, cluster.Apply(t.Context(), bundle.Objects...))

	permissions, role := bundle.permissions(), metav1.ObjectMeta{Name: bundle.CSV.Name}
	create(&rbacv1.ClusterRole{ObjectMeta: role, Rules: permissions.Rules})
	create(&rbacv1.ClusterRoleBinding{ObjectMeta: role, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: role.Name},
		Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: namespace, Name: permissions.ServiceAccountName}}})

	spec, first := bundle.deployment().Spec, bundle.CSV.Spec.WebhookDefinitions[0]
	require.Equal(t, bundle.deployment().Name, first.DeploymentName)
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: first.DomainName() + "-service"},
		Spec: corev1.ServiceSpec{Selector: spec.Selector.MatchLabels, Ports: []corev1.ServicePort{{Port: first.ContainerPort, TargetPort: *first.TargetPort}}}}
	create(service)
	require.NoError(t, cluster.Client.Delete(t.Context(), &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: service.Name + "-cert"}}),
		"the Template has made the Secret that OLM fills in")
	ca := sandbox.Issue(t, cluster, service, service.Name+"-cert")
	pod := &spec.Template.Spec
	pod.Volumes = append(slices.Clone(pod.Volumes), corev1.Volume{Name: "webhook-cert",
		VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: service.Name + "-cert"}}})
	pod.Containers[0].VolumeMounts = append(pod.Containers[0].VolumeMounts, corev1.VolumeMount{Name: "webhook-cert", MountPath: "/tmp/k8s-webhook-server/serving-certs"})
	create(&appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: first.DeploymentName}, Spec: spec})
	sandbox.RunPod(t, cluster, cluster, spec.Template, service)

	selector, err := group.NamespaceLabelSelector()
	require.NoError(t, err)
	for _, definition := range bundle.CSV.Spec.WebhookDefinitions {
		meta := metav1.ObjectMeta{GenerateName: definition.GenerateName + "-",
			Labels: map[string]string{"olm.webhook-description-generate-name": definition.GenerateName, "olm.owner.namespace": namespace}}
		if definition.Type == v1alpha1.MutatingAdmissionWebhook {
			create(&registration.MutatingWebhookConfiguration{ObjectMeta: meta, Webhooks: []registration.MutatingWebhook{definition.GetMutatingWebhook(namespace, selector, ca)}})
		} else {
			create(&registration.ValidatingWebhookConfiguration{ObjectMeta: meta, Webhooks: []registration.ValidatingWebhook{definition.GetValidatingWebhook(namespace, selector, ca)}})
		}
	}
}

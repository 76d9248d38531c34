package platform_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const (
	own      = controlplane.WebhookNamespace
	server   = controlplane.WebhookService
	impostor = "metadata: {name: impostor, namespace: " + own + ", labels: {app: " + server + "}}"
	template = "template: {metadata: {labels: {app: " + server + "}}, spec: {" + containers + "}}"
	selector = "selector: {matchLabels: {app: " + server + "}}"
)

var job = strings.Replace(template, "containers:", "restartPolicy: Never, containers:", 1)

func assertProtected(t *testing.T, answer error, what string) {
	t.Helper()
	assert.NoError(t, sandbox.ByPolicy.Check(config.ProtectionName, answer), what)
}

func (w world) awaitProtection(t *testing.T) {
	t.Helper()
	refused(t, config.ProtectionName, func() error {
		return w.admin.Create(t.Context(), sandbox.Object(t, "{apiVersion: v1, kind: ServiceAccount, "+impostor+"}"), client.DryRunAll)
	})
}

func (w world) testDeputies(t *testing.T) {
	w.awaitProtection(t)
	callers := map[string]client.Client{"a customer": w.admin}
	// Each of these creates what a customer asks for.
	for _, name := range []string{"openshift-operators:any-operator", "openshift-pipelines:tekton-pipelines-controller", "openshift-adp:velero",
		"openshift-infra:deploymentconfig-controller", "openshift-infra:build-controller", "openshift-gitops:argocd", "redhat-ods-operator:controller"} {
		callers[name] = sandbox.As(t, w.Cluster, account+name)
	}
	for _, manifest := range []string{
		"v1, kind: Pod, spec: {" + containers + "}",
		"v1, kind: ReplicationController, spec: {" + template + "}",
		"v1, kind: Service, spec: {ports: [{port: 443}]}",
		"v1, kind: Endpoints",
		"apps/v1, kind: StatefulSet, spec: {" + selector + ", " + template + "}",
		"apps/v1, kind: Deployment, spec: {" + selector + ", " + template + "}",
		"batch/v1, kind: Job, spec: {" + job + "}",
		"batch/v1, kind: CronJob, spec: {schedule: '@daily', jobTemplate: {spec: {" + job + "}}}",
		"autoscaling/v2, kind: HorizontalPodAutoscaler, spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: " + server + "}}",
		"policy/v1, kind: PodDisruptionBudget, spec: {maxUnavailable: 0}",
	} {
		for name, caller := range callers {
			assertProtected(t, caller.Create(t.Context(), sandbox.Object(t, "{"+impostor+", apiVersion: "+manifest+"}"), client.DryRunAll), name+": "+manifest)
		}
	}
}

// The policy ignores errors, so a request must not get through by using up its cost budget.
func (w world) testLargeRequests(t *testing.T) {
	w.awaitProtection(t)
	operator := sandbox.As(t, w.Cluster, account+"openshift-operators:any-operator")
	binding := sandbox.Object(t, "{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: ClusterRole, name: admin}, "+impostor+"}")
	binding.SetName(strings.Repeat("a", 1<<20))
	assertProtected(t, operator.Create(t.Context(), binding, client.DryRunAll), "a long name")

	workload := sandbox.Object(t, "{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: "+server+", namespace: "+own+"}}")
	var finalizers []string
	for i := range 50_000 {
		finalizers = append(finalizers, fmt.Sprintf(`"example.com/f%d"`, i))
	}
	assertProtected(t, operator.Patch(t.Context(), workload, sandbox.Merge(`{"metadata":{"finalizers":[`+strings.Join(finalizers, ",")+`]}}`), client.DryRunAll), "a long list")
}

func (w world) testAccess(t *testing.T) {
	w.awaitProtection(t)
	// The pod has no node, so a request that passed admission would have nothing to connect to.
	pod := create(t, w.sre, "{apiVersion: v1, kind: Pod, metadata: {name: unscheduled, namespace: "+own+"}, spec: {"+containers+"}}")
	defer func() { require.NoError(t, w.sre.Delete(t.Context(), pod)) }()
	for _, user := range []string{"alice", account + "openshift-operators:any-operator", account + "openshift-infra:template-instance-controller"} {
		core, err := corev1client.NewForConfig(w.As(user))
		require.NoError(t, err)
		for _, subresource := range []string{"exec", "attach", "portforward", "proxy"} {
			assertProtected(t, core.RESTClient().Post().Namespace(own).Resource("pods").Name(pod.GetName()).SubResource(subresource).Do(t.Context()).Error(), user+": "+subresource)
		}
		_, err = core.ServiceAccounts(own).CreateToken(t.Context(), server, &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
		assertProtected(t, err, user+": a token")

		for _, manifest := range []string{
			"v1, kind: Secret, type: kubernetes.io/service-account-token, metadata: {name: a, namespace: " + own + ", annotations: {kubernetes.io/service-account.name: " + server + "}}",
			"v1, kind: Secret, metadata: {name: webhook-cert, namespace: " + own + "}",
			"rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: ClusterRole, name: admin}, " + impostor,
		} {
			assertProtected(t, sandbox.As(t, w.Cluster, user).Create(t.Context(), sandbox.Object(t, "{apiVersion: "+manifest+"}"), client.DryRunAll), user+": "+manifest)
		}
	}
}

func (w world) testMaintenance(t *testing.T) {
	w.awaitProtection(t)
	ctx := t.Context()
	create(t, w.sre, `{apiVersion: v1, kind: Node, metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}}`)
	require.NoError(t, w.sre.Patch(ctx, sandbox.Object(t, "{apiVersion: v1, kind: Node, metadata: {name: master-0}}"), sandbox.Merge(`{"spec":{"taints":null}}`)))
	pod := &sandbox.AwaitPods(t, w.Cluster, own, 1)[0]

	binding := &corev1.Binding{ObjectMeta: metav1.ObjectMeta{Name: pod.Name}, Target: corev1.ObjectReference{Name: "master-0"}}
	assertProtected(t, w.admin.SubResource("binding").Create(ctx, pod, binding.DeepCopy()), "a binding")
	require.NoError(t, sandbox.As(t, w.Cluster, "system:kube-scheduler").SubResource("binding").Create(ctx, pod, binding))
	kubelet := sandbox.As(t, w.Cluster, "system:node:master-0", "system:nodes")
	assert.NoError(t, kubelet.SubResource("token").Create(ctx, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: server, Namespace: own}}, &authenticationv1.TokenRequest{}))
	require.NoError(t, kubelet.Status().Patch(ctx, pod, sandbox.Merge(`{"status":{"phase":"Running","podIP":"192.0.2.7","podIPs":[{"ip":"192.0.2.7"}]}}`)))
	endpoints := sandbox.Object(t, "{apiVersion: v1, kind: Endpoints}")
	sandbox.EventuallyAssert(t, func(t *assert.CollectT) {
		require.NoError(t, w.sre.Get(ctx, client.ObjectKey{Namespace: own, Name: server}, endpoints))
		assert.Contains(t, fmt.Sprint(endpoints.Object["subsets"]), "192.0.2.7")
	})

	trustManager := sandbox.As(t, w.Cluster, account+"cert-manager:trust-manager")
	for _, kind := range []string{"ConfigMap", "Secret"} {
		bundle := create(t, trustManager, "{apiVersion: v1, kind: "+kind+", metadata: {name: company-ca, namespace: "+own+"}}")
		assert.NoError(t, trustManager.Patch(ctx, bundle, relabel))
		assert.NoError(t, trustManager.Delete(ctx, bundle))
	}
	// A collection delete has no name of its own.
	sandbox.Eventually(t, func() error {
		return w.sre.Get(ctx, client.ObjectKey{Namespace: own, Name: "kube-root-ca.crt"}, &corev1.ConfigMap{})
	})
	assertProtected(t, trustManager.DeleteAllOf(ctx, &corev1.ConfigMap{}, client.InNamespace(own), client.DryRunAll), "every ConfigMap")
}

// testProjectDeletion does what OpenShift's API server does for `oc delete project`.
func (w world) testProjectDeletion(t *testing.T) {
	projects := sandbox.As(t, w.Cluster, account+"openshift-apiserver:openshift-apiserver-sa")
	managed := create(t, w.sre, "{apiVersion: v1, kind: Namespace, metadata: {name: openshift-operators}}")
	refused(t, "namespace-validation", func() error { return projects.Delete(t.Context(), managed, client.DryRunAll) })
	assert.ErrorContains(t, projects.Delete(t.Context(), managed), "or delete the namespace instead")
	assert.NoError(t, w.admin.Delete(t.Context(), managed))
	assert.NoError(t, projects.Delete(t.Context(), create(t, projects, "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}")))

	w.awaitProtection(t)
	namespace := sandbox.Object(t, "{apiVersion: v1, kind: Namespace, metadata: {name: "+own+"}}")
	assertProtected(t, projects.Patch(t.Context(), namespace, relabel, client.DryRunAll), "a change to its project")
	assert.Regexp(t, "(guardbee-protection|namespace-validation) refuses", projects.Delete(t.Context(), namespace, client.DryRunAll))
}

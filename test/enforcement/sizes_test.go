package enforcement_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/load"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// largePod has every list that the rules read at its stated size, or its variables past that.
func largePod(variables int) *unstructured.Unstructured {
	pod := &corev1.Pod{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"},
		ObjectMeta: metav1.ObjectMeta{Name: "large", Namespace: "shop", Labels: map[string]string{"app": "shop"}, Annotations: map[string]string{}}}
	for i := range 100 {
		name := fmt.Sprint("entry-", i)
		pod.Annotations[name] = strings.Repeat("x", 1000)
		pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: name})
		pod.Spec.Tolerations = append(pod.Spec.Tolerations, corev1.Toleration{Key: name, Operator: corev1.TolerationOpExists})
	}
	for i := range 30 {
		c := corev1.Container{Name: fmt.Sprint("c", i), Image: "registry.example.com/shop:1", ReadinessProbe: &corev1.Probe{ProbeHandler: corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{"true"}}}}}
		for j := range variables {
			c.Env = append(c.Env, corev1.EnvVar{Name: fmt.Sprint("A_SETTING_", j), Value: "a value"})
		}
		for j := range int32(20) {
			c.Ports = append(c.Ports, corev1.ContainerPort{ContainerPort: 8000 + 20*int32(i) + j})
			c.VolumeMounts = append(c.VolumeMounts, corev1.VolumeMount{Name: fmt.Sprint("entry-", j), MountPath: fmt.Sprint("/mnt/", j)})
		}
		pod.Spec.Containers = append(pod.Spec.Containers, c)
	}
	return &unstructured.Unstructured{Object: must(runtime.DefaultUnstructuredConverter.ToUnstructured(pod))}
}

func TestWithinTheStatedSizesNoCleanObjectIsRefusedAndPaddingGetsNothingPast(t *testing.T) {
	rules := load.PodRules(200)
	for n := range 200 {
		rules = strings.Replace(rules, fmt.Sprintf("name: rule-%d\n", n), fmt.Sprintf("name: rule-%d\n    exempt: [{groups: [team-%[1]d]}]\n", n), 1)
	}
	for n, mode := range slices.Repeat([]string{"deny", "warn"}, 5) {
		rules += fmt.Sprintf(`  - {name: secret-%d, mode: %s, match: {rules: [{apiGroups: [""], resources: [configmaps]}]},
      checks: [{offenders: "object.?data.orValue({}).filter(k, object.data[k].matches('token-%[1]d=[0-9]+'))", message: m}]}`+"\n", n, mode)
	}
	fleet, err := config.Parse("f", []byte(rules))
	require.NoError(t, err)
	for _, object := range manifests.Admission(fleet, own(fleet), manifests.ServiceEndpoint(fleet), config.NativeOnly) {
		if configuration, is := object.(*registration.ValidatingWebhookConfiguration); is && !strings.HasSuffix(object.GetName(), manifests.CountSuffix) {
			for _, webhook := range configuration.Webhooks {
				// OpenShift's own API server serves DeploymentConfigs, and may run no policies.
				isParked := strings.Contains(metav1.FormatLabelSelector(webhook.ObjectSelector), manifests.ParkedLabel)
				assert.Equal(t, !strings.HasPrefix(webhook.Name, "deploymentconfigs."), isParked, webhook.Name)
			}
		}
	}

	cluster := installOwn(t, controlplane.OldestPolicyVersion, "", fleet, config.NativeOnly)
	r := &rig{Cluster: cluster, sre: cluster.Client}
	caller := offline.Caller("customer")
	for n := range 1000 - len(caller.Groups) {
		caller.Groups = append(caller.Groups, fmt.Sprint("a-directory-group-of-the-usual-length-", n))
	}
	send := func(stored, submitted *unstructured.Unstructured) answer {
		return r.send(t, offline.Change{Caller: caller, OldObject: stored, Object: submitted}, false)
	}
	withSecret := func(pod *unstructured.Unstructured) *unstructured.Unstructured {
		containers := pod.Object["spec"].(map[string]any)["containers"].([]any)
		last := containers[len(containers)-1].(map[string]any)
		last["env"] = append(last["env"].([]any), map[string]any{"name": "SECRET_KEY_184", "value": "x"})
		return pod
	}
	sandbox.Eventually(t, func() error { return sandbox.ByPolicy.Check("rule-184", send(nil, withSecret(largePod(199))).err) })
	pod := largePod(200)
	assert.Equal(t, answer{}, send(nil, pod))
	deployment := sandbox.Object(t, "{apiVersion: apps/v1, kind: Deployment, metadata: {name: large, namespace: shop}, spec: {selector: {matchLabels: {app: shop}}}}")
	deployment.Object["spec"].(map[string]any)["template"] = map[string]any{"metadata": pod.Object["metadata"], "spec": pod.Object["spec"]}
	assert.Equal(t, answer{}, send(nil, deployment))
	assert.ErrorContains(t, send(nil, withSecret(largePod(800))).err, "ValidatingAdmissionPolicy 'sre-all.own.deny")

	old := withSecret(largePod(199))
	require.NoError(t, sandbox.As(t, cluster, sandbox.SRE).Create(t.Context(), old))
	retagged := old.DeepCopy()
	retagged.Object["spec"].(map[string]any)["containers"].([]any)[0].(map[string]any)["image"] = "registry.example.com/shop:2"
	assert.Equal(t, answer{}, send(old, retagged), "an old violation is forgiven at the stated size too")

	configMap := func(bytes int, ending string) *unstructured.Unstructured {
		object := sandbox.Object(t, "{apiVersion: v1, kind: ConfigMap, metadata: {name: large, namespace: shop}}")
		object.Object["data"] = map[string]any{"a": strings.Repeat("x", bytes-len(ending)) + ending}
		return object
	}
	full := configMap(1<<20, "")
	assert.Equal(t, answer{}, send(nil, full))
	assert.NoError(t, sandbox.ByPolicy.Check("secret-8", send(nil, configMap(1<<20, "token-8=1")).err))
	require.NoError(t, client.IgnoreAlreadyExists(cluster.Client.Create(t.Context(), full)))
	assert.Equal(t, answer{}, send(full, configMap(400<<10, "")))
}

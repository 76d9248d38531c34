package platform

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Filler is a part of OpenShift that fills in fields of a new object before any guardrail sees it.
type Filler struct {
	Name     string
	Resource guardrail.Resource
	// Fields are names as a rule spells them, without their paths.
	Fields []string
}

// The fillers.
var (
	SCC = Filler{"an SCC", guardrail.Resource{Version: "v1", Resource: "pods"},
		[]string{"allowPrivilegeEscalation", "drop", "fsGroup", "runAsNonRoot", "runAsUser", "seLinuxOptions", "seccompProfile", sccAnnotation}}
	Router = Filler{"OpenShift", guardrail.Resource{Group: "route.openshift.io", Version: "v1", Resource: "routes"}, []string{"host", hostAnnotation}}
)

const (
	sccAnnotation  = "openshift.io/scc"
	hostAnnotation = "openshift.io/host.generated"
	// Each namespace gets a range of user IDs above lowestID. someID stands for the start of one.
	lowestID, someID int64 = 1_000_000_000, 1_000_660_000
)

// WithoutSCCs are the namespaces whose pods get no SCC.
var WithoutSCCs = []string{"default", "kube-public", "kube-system", "openshift", "openshift-infra", "openshift-node"}

// FillHost gives a Route that has no host the one that OpenShift would, and reports whether it had none.
func FillHost(route *unstructured.Unstructured, domain string) bool {
	spec, _ := route.Object["spec"].(map[string]any)
	if spec == nil || cmp.Or(spec["host"], "") != "" || cmp.Or(spec["subdomain"], "") != "" {
		return false
	}
	spec["host"] = route.GetName() + "-" + route.GetNamespace() + "." + domain
	fill(route.Object, "true", "metadata", "annotations", hostAnnotation)
	return true
}

// FillPod completes a pod, or a pod template, as the SCC restricted-v2 does. That is the one that every customer has.
// A pod that needs another SCC stays as it is.
func FillPod(pod map[string]any) {
	spec, _ := pod["spec"].(map[string]any)
	var typed corev1.PodSpec
	if spec == nil || runtime.DefaultUnstructuredConverter.FromUnstructured(spec, &typed) != nil || !restricted(typed) {
		return
	}
	fill(pod, "restricted-v2", "metadata", "annotations", sccAnnotation)
	fill(spec, someID, "securityContext", "fsGroup")
	fill(spec, "s0:c26,c5", "securityContext", "seLinuxOptions", "level")
	fill(spec, "RuntimeDefault", "securityContext", "seccompProfile", "type")
	inherited := ptr.Deref(typed.SecurityContext, corev1.PodSecurityContext{})
	for _, key := range []string{"initContainers", "containers"} {
		containers, _ := spec[key].([]any)
		for _, entry := range containers {
			container, _ := entry.(map[string]any)
			if container == nil {
				continue
			}
			fill(container, false, "securityContext", "allowPrivilegeEscalation")
			if inherited.RunAsUser == nil {
				fill(container, someID, "securityContext", "runAsUser")
			}
			if inherited.RunAsNonRoot == nil {
				fill(container, true, "securityContext", "runAsNonRoot")
			}
			dropped, _, _ := unstructured.NestedStringSlice(container, "securityContext", "capabilities", "drop")
			_ = unstructured.SetNestedStringSlice(container, slices.Compact(slices.Sorted(slices.Values(append(dropped, "ALL")))), "securityContext", "capabilities", "drop")
		}
	}
}

// fill sets a field that is absent.
func fill(object map[string]any, value any, path ...string) {
	if _, found, _ := unstructured.NestedFieldNoCopy(object, path...); !found {
		_ = unstructured.SetNestedField(object, value, path...) // It fails only under a parent of the wrong type.
	}
}

// restricted reports whether restricted-v2 would admit a pod, if the IDs that it names are its namespace's.
func restricted(pod corev1.PodSpec) bool {
	inRange := func(id *int64) bool { return id == nil || *id >= lowestID }
	confined := func(seccomp *corev1.SeccompProfile, seLinux *corev1.SELinuxOptions) bool {
		return (seccomp == nil || seccomp.Type == corev1.SeccompProfileTypeRuntimeDefault) && (seLinux == nil || *seLinux == corev1.SELinuxOptions{Level: seLinux.Level})
	}
	for _, v := range pod.Volumes {
		allowed := corev1.VolumeSource{ConfigMap: v.ConfigMap, CSI: v.CSI, DownwardAPI: v.DownwardAPI, EmptyDir: v.EmptyDir, Ephemeral: v.Ephemeral,
			Image: v.Image, PersistentVolumeClaim: v.PersistentVolumeClaim, Projected: v.Projected, Secret: v.Secret}
		if v.VolumeSource != allowed {
			return false
		}
	}
	for _, c := range slices.Concat(pod.InitContainers, pod.Containers) {
		s := ptr.Deref(c.SecurityContext, corev1.SecurityContext{})
		if ptr.Deref(s.Privileged, false) || ptr.Deref(s.AllowPrivilegeEscalation, false) || !inRange(s.RunAsUser) || !confined(s.SeccompProfile, s.SELinuxOptions) ||
			slices.ContainsFunc(ptr.Deref(s.Capabilities, corev1.Capabilities{}).Add, func(added corev1.Capability) bool { return added != "NET_BIND_SERVICE" }) ||
			slices.ContainsFunc(c.Ports, func(port corev1.ContainerPort) bool { return port.HostPort != 0 }) {
			return false
		}
	}
	s := ptr.Deref(pod.SecurityContext, corev1.PodSecurityContext{})
	return !pod.HostNetwork && !pod.HostPID && !pod.HostIPC && inRange(s.RunAsUser) && inRange(s.FSGroup) && confined(s.SeccompProfile, s.SELinuxOptions)
}

package hypershift

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/render/manifests"
)

const kubeconfigFolder = "/etc/hosted-kubernetes"

type scheduling struct {
	Strategy          appsv1.DeploymentStrategy `json:"strategy"`
	Labels            labels.Set                `json:"labels"`
	PriorityClassName string                    `json:"priorityClassName"`
	Affinity          *corev1.Affinity          `json:"affinity"`
	Tolerations       []corev1.Toleration       `json:"tolerations"`
}

// controlPlaneObjects makes the server a component of a hosted control plane.
func controlPlaneObjects(server *manifests.Server, blanks blanks) ([]manifests.Object, error) {
	hosted, err := manifests.FromSkeleton[scheduling]("hosted-scheduling.yaml.tmpl", struct{ Server, Namespace string }{server.DaemonSet.Name, blanks.namespace()})
	if err != nil {
		return nil, err
	}
	deployment := server.Deployment()
	deployment.Spec.Strategy = hosted.Strategy
	deployment.Spec.Template.Labels = labels.Merge(deployment.Spec.Template.Labels, hosted.Labels)
	pod := &deployment.Spec.Template.Spec
	pod.PriorityClassName, pod.Affinity, pod.Tolerations = hosted.PriorityClassName, hosted.Affinity, hosted.Tolerations

	// The server reads only the guest cluster, so it gets no token for the management cluster.
	pod.ServiceAccountName, pod.AutomountServiceAccountToken = "", new(false)
	kubeconfig := corev1.Volume{Name: "hosted-kubeconfig",
		VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "service-network-admin-kubeconfig"}}}
	pod.Volumes = append(pod.Volumes, kubeconfig)
	container := &pod.Containers[0]
	container.Image = blanks.image()
	container.Args = append(container.Args, "--kubeconfig="+kubeconfigFolder+"/kubeconfig")
	container.VolumeMounts = append(container.VolumeMounts, corev1.VolumeMount{Name: kubeconfig.Name, MountPath: kubeconfigFolder, ReadOnly: true})

	// Without this, HyperShift deletes the guest's webhook configurations that call the Service.
	metav1.SetMetaDataLabel(&server.Service.ObjectMeta, "hypershift.openshift.io/allow-guest-webhooks", "true")
	return []manifests.Object{server.Service, deployment, server.DisruptionBudget()}, nil
}

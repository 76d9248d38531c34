package manifests

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Deployment runs two of the DaemonSet's pods, for targets that cannot have a DaemonSet on the
// control plane. They go on any nodes, and on different ones if they can.
func (s *Server) Deployment() *appsv1.Deployment {
	daemons := s.DaemonSet.DeepCopy()
	pod := &daemons.Spec.Template.Spec
	pod.Tolerations, pod.PriorityClassName = nil, ""
	pod.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
		PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{{
			Weight: 100, PodAffinityTerm: corev1.PodAffinityTerm{LabelSelector: daemons.Spec.Selector, TopologyKey: corev1.LabelHostname},
		}},
	}}
	rollout := daemons.Spec.UpdateStrategy.RollingUpdate
	return &appsv1.Deployment{
		TypeMeta: metav1.TypeMeta{APIVersion: daemons.APIVersion, Kind: "Deployment"}, ObjectMeta: daemons.ObjectMeta,
		Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(2)), Selector: daemons.Spec.Selector, Template: daemons.Spec.Template,
			Strategy: appsv1.DeploymentStrategy{
				Type:          appsv1.RollingUpdateDeploymentStrategyType,
				RollingUpdate: &appsv1.RollingUpdateDeployment{MaxSurge: rollout.MaxSurge, MaxUnavailable: rollout.MaxUnavailable},
			},
		},
	}
}

// DisruptionBudget keeps one of the Deployment's pods through a drain.
func (s *Server) DisruptionBudget() *policyv1.PodDisruptionBudget {
	daemons := s.DaemonSet.DeepCopy()
	return &policyv1.PodDisruptionBudget{
		TypeMeta: metav1.TypeMeta{APIVersion: policyv1.SchemeGroupVersion.String(), Kind: "PodDisruptionBudget"}, ObjectMeta: daemons.ObjectMeta,
		Spec: policyv1.PodDisruptionBudgetSpec{
			Selector: daemons.Spec.Selector, MaxUnavailable: new(intstr.FromInt32(1)),
			// Pods that serve nothing must not hold up a drain.
			UnhealthyPodEvictionPolicy: new(policyv1.AlwaysAllow),
		},
	}
}

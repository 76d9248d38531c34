package controlplane

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// StartPod stands in for a kubelet: it runs the binary with a pod's arguments, and returns once both
// probes pass. With no container, the mounts lie under a scratch folder, and the pod's ports on a
// loopback address of their own. The server's Address is where the Service's port 443 leads.
func (c *Cluster) StartPod(ctx context.Context, template corev1.PodTemplateSpec, service *corev1.Service) (_ *Server, err error) {
	container := template.Spec.Containers[0]
	if !slices.Equal(container.Command, []string{"guardbee"}) {
		return nil, fmt.Errorf("cannot run the command %q", container.Command)
	}
	for key, value := range service.Spec.Selector {
		if template.Labels[key] != value {
			return nil, fmt.Errorf("the Service %s does not select the pod", service.Name)
		}
	}
	binary, err := Binary()
	if err != nil {
		return nil, err
	}
	root, err := os.MkdirTemp(c.Dir, "pod-")
	if err != nil {
		return nil, err
	}
	if err := c.mount(ctx, root, service.Namespace, template); err != nil {
		return nil, err
	}
	env, err := c.podCredentials(service.Namespace, template.Spec)
	if err != nil {
		return nil, err
	}

	for _, variable := range container.Env {
		if from := variable.ValueFrom; from != nil {
			if from.ResourceFieldRef == nil || from.ResourceFieldRef.Resource != "limits.memory" {
				return nil, fmt.Errorf("cannot supply the variable %s", variable.Name)
			}
			variable.Value = fmt.Sprint(container.Resources.Limits.Memory().Value())
		}
		env = append(env, variable.Name+"="+variable.Value)
	}

	ip := podIP()
	address := func(port intstr.IntOrString) string {
		if !slices.ContainsFunc(container.Ports, func(p corev1.ContainerPort) bool { return p.ContainerPort == port.IntVal }) {
			err = fmt.Errorf("the container does not declare the port %s", &port)
		}
		return net.JoinHostPort(ip, port.String())
	}
	probe := func(p *corev1.Probe) func(context.Context) error {
		return answersOK(http.DefaultClient, "http://"+address(p.HTTPGet.Port)+p.HTTPGet.Path)
	}
	ready, alive := probe(container.ReadinessProbe), probe(container.LivenessProbe)
	s := &Server{dir: root, MetricsURL: "http://" + address(container.ReadinessProbe.HTTPGet.Port), process: &process{
		path: binary, env: append(env, "HOME="+root), logFile: filepath.Join(root, "guardbee.log"),
		ready: func(ctx context.Context) error { return errors.Join(ready(ctx), alive(ctx)) },
	}}
	for _, port := range service.Spec.Ports {
		if target := address(port.TargetPort); port.Port == 443 {
			s.Address, s.URL = target, "https://"+target
		}
	}
	if err != nil {
		return nil, err
	}
	confine := strings.NewReplacer("=/", "="+root+"/", "=:", "="+ip+":")
	for _, arg := range container.Args {
		s.process.args = append(s.process.args, confine.Replace(arg))
	}
	return s, s.Start()
}

// podIP relies on Linux answering on all of 127.0.0.0/8. Elsewhere pods must take turns.
func podIP() string {
	if runtime.GOOS != "linux" {
		return loopback
	}
	return fmt.Sprintf("127.%d.%d.%d", 1+rand.IntN(254), rand.IntN(256), 1+rand.IntN(254))
}

func (c *Cluster) mount(ctx context.Context, root, namespace string, template corev1.PodTemplateSpec) error {
	pod := template.Spec
	for _, mount := range pod.Containers[0].VolumeMounts {
		i := slices.IndexFunc(pod.Volumes, func(v corev1.Volume) bool { return v.Name == mount.Name })
		if i < 0 {
			return fmt.Errorf("the pod has no volume %s", mount.Name)
		}
		files, err := c.volumeFiles(ctx, namespace, pod.Volumes[i], template.Annotations)
		if err != nil {
			return err
		}
		folder := filepath.Join(root, mount.MountPath)
		err = os.MkdirAll(folder, 0o750)
		for name, content := range files {
			err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), content, 0o400))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Cluster) volumeFiles(ctx context.Context, namespace string, volume corev1.Volume, annotations map[string]string) (map[string][]byte, error) {
	if volume.Secret != nil {
		var secret corev1.Secret
		err := c.Client.Get(ctx, client.ObjectKey{Namespace: namespace, Name: volume.Secret.SecretName}, &secret)
		return secret.Data, err
	}
	files := map[string][]byte{}
	for _, item := range volume.DownwardAPI.Items {
		key := strings.TrimSuffix(strings.TrimPrefix(item.FieldRef.FieldPath, "metadata.annotations['"), "']")
		files[item.Path] = []byte(annotations[key])
	}
	return files, nil
}

// podCredentials gives a pod that mounts its token a kubeconfig for the same account, so RBAC applies.
func (c *Cluster) podCredentials(namespace string, pod corev1.PodSpec) (env []string, err error) {
	if pod.AutomountServiceAccountToken != nil && !*pod.AutomountServiceAccountToken {
		return nil, nil
	}
	path, err := c.KubeconfigFile(serviceaccount.MakeUsername(namespace, pod.ServiceAccountName))
	return []string{"KUBECONFIG=" + path}, err
}

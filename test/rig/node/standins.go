package node

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	registration "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// follow calls reconcile, until it succeeds, after each change to an object of these kinds.
func follow(ctx context.Context, cluster *controlplane.Cluster, reconcile func() error, kinds ...client.ObjectList) error {
	changed := make(chan struct{}, 1)
	for _, kind := range kinds {
		go func() {
			// A watch can end at any time. A new one begins with an event for each object.
			for {
				watch, err := cluster.Client.Watch(ctx, kind, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}})
				if err != nil {
					log.Fatal(err)
				}
				for range watch.ResultChan() {
					select {
					case changed <- struct{}{}:
					default:
					}
				}
			}
		}()
	}
	go func() {
		for range changed {
			if err := sandbox.Await(ctx, reconcile); err != nil {
				log.Print(err)
			}
		}
	}()
	return reconcile()
}

// playServiceCA does, under service-ca's identity, what guardbee needs of it: it issues the Secret that
// the Service asks for whenever that is missing, and injects the CA into webhook configurations.
func playServiceCA(ctx context.Context, cluster *controlplane.Cluster) error {
	first, err := controlplane.NewCertificate("service-ca")
	if err != nil {
		return err
	}
	serviceCA, err := cluster.ClientAs("system:serviceaccount:openshift-service-ca:service-ca")
	if err != nil {
		return err
	}
	issue := func() error {
		var service corev1.Service
		if err := serviceCA.Get(ctx, client.ObjectKey{Namespace: controlplane.WebhookNamespace, Name: controlplane.WebhookService}, &service); err != nil {
			return client.IgnoreNotFound(err)
		}
		name := service.Annotations["service.beta.openshift.io/serving-cert-secret-name"]
		if name == "" {
			return nil
		}
		issued, err := first.Reissue("service-ca")
		if err != nil {
			return err
		}
		certificate, certificateErr := os.ReadFile(issued.CertFile)
		key, keyErr := os.ReadFile(issued.KeyFile)
		return errors.Join(certificateErr, keyErr, client.IgnoreAlreadyExists(serviceCA.Create(ctx, &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: service.Namespace, Name: name},
			Type:       corev1.SecretTypeTLS,
			Data:       map[string][]byte{corev1.TLSCertKey: certificate, corev1.TLSPrivateKeyKey: key},
		})))
	}
	inject := func() error { return cluster.InjectCA(ctx, first.CA) }
	if err := follow(ctx, cluster, inject, &registration.ValidatingWebhookConfigurationList{}, &registration.MutatingWebhookConfigurationList{}); err != nil {
		return err
	}
	return follow(ctx, cluster, issue, &corev1.ServiceList{}, &corev1.SecretList{})
}

// serveNames stands in for DNS, for OLM, which calls a catalog by its Service's name.
func serveNames(ctx context.Context, cluster *controlplane.Cluster) error {
	return follow(ctx, cluster, func() error {
		var services corev1.ServiceList
		if err := cluster.Client.List(ctx, &services); err != nil {
			return err
		}
		hosts := []byte("127.0.0.1 localhost\n")
		for _, service := range services.Items {
			hosts = fmt.Appendf(hosts, "%s %s.%s.svc\n", service.Spec.ClusterIP, service.Name, service.Namespace)
		}
		return os.WriteFile("/etc/hosts", hosts, 0o644)
	}, &corev1.ServiceList{})
}

package controlplane

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"net/url"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The Service that rendered webhook configurations call by default.
const (
	WebhookNamespace = "openshift-validation-webhook"
	WebhookService   = "validation-webhook"
)

const (
	injectAnnotation   = "service.beta.openshift.io/inject-cabundle"
	serviceCANamespace = "openshift-service-ca"
)

// Route sends the API server's calls for every webhook Service, and for every URL that is not on
// 127.0.0.1, to a loopback address such as Server.Address. Configurations stay as they were rendered.
// As on a real cluster, the Service must exist (see CreateWebhookService) and the CA be known (see InjectCA).
func (c *Cluster) Route(address string) error {
	if c.proxy == nil {
		return errors.New("a cluster with DirectWebhooks cannot route: use PointAt")
	}
	if host, _, _ := net.SplitHostPort(address); !net.ParseIP(host).IsLoopback() {
		return fmt.Errorf("%q is not a loopback address with a port", address)
	}
	c.proxy.route(address)
	return nil
}

// CreateWebhookService creates the default Service and its namespace, for tests that apply only webhook configurations.
func (c *Cluster) CreateWebhookService(ctx context.Context) error {
	if err := c.EnsureNamespaces(ctx, WebhookNamespace); err != nil {
		return err
	}
	return client.IgnoreAlreadyExists(c.Client.Create(ctx, &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: WebhookNamespace, Name: WebhookService},
		Spec:       corev1.ServiceSpec{Ports: []corev1.ServicePort{{Name: "https", Port: 443}}},
	}))
}

// InjectCA does once, under service-ca's identity, what service-ca does: it fills each caBundle of
// the webhook configurations that ask for it. The API server follows a moment later, so poll for the first verdict.
func (c *Cluster) InjectCA(ctx context.Context, ca []byte) error {
	if err := c.grantClusterAdmin(ctx, "service-ca", serviceaccount.MakeNamespaceGroupName(serviceCANamespace)); err != nil {
		return err
	}
	serviceCA, err := c.ClientAs(serviceaccount.MakeUsername(serviceCANamespace, "service-ca"))
	if err != nil {
		return err
	}
	inject := func(kind string) error {
		var list unstructured.UnstructuredList
		list.SetGroupVersionKind(admissionregistrationv1.SchemeGroupVersion.WithKind(kind + "List"))
		if err := serviceCA.List(ctx, &list); err != nil {
			return err
		}
		for _, configuration := range list.Items {
			if configuration.GetAnnotations()[injectAnnotation] != "true" {
				continue
			}
			for _, clientConfig := range clientConfigs(&configuration) {
				clientConfig["caBundle"] = base64.StdEncoding.EncodeToString(ca)
			}
			if err := serviceCA.Update(ctx, &configuration); err != nil {
				return fmt.Errorf("injecting the CA into %s: %w", configuration.GetName(), err)
			}
		}
		return nil
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return errors.Join(inject("ValidatingWebhookConfiguration"), inject("MutatingWebhookConfiguration"))
	})
}

// PointAt rewrites the webhook configurations among objects, in place, to call baseURL with their
// own paths and to trust ca. It is the alternative to Route and InjectCA. Other objects are left alone.
func PointAt(baseURL string, ca []byte, objects ...*unstructured.Unstructured) error {
	for _, object := range objects {
		for _, clientConfig := range clientConfigs(object) {
			path, _, _ := unstructured.NestedString(clientConfig, "service", "path")
			if address, ok := clientConfig["url"].(string); ok {
				parsed, err := url.Parse(address)
				if err != nil {
					return fmt.Errorf("%s: %w", object.GetName(), err)
				}
				path = parsed.Path
			}
			delete(clientConfig, "service")
			clientConfig["url"] = baseURL + path
			clientConfig["caBundle"] = base64.StdEncoding.EncodeToString(ca)
		}
	}
	return nil
}

// clientConfigs returns the object's own maps, not copies.
func clientConfigs(object *unstructured.Unstructured) []map[string]any {
	var configs []map[string]any
	webhooks, _ := object.Object["webhooks"].([]any)
	for _, webhook := range webhooks {
		fields, _ := webhook.(map[string]any)
		if config, ok := fields["clientConfig"].(map[string]any); ok {
			configs = append(configs, config)
		}
	}
	return configs
}

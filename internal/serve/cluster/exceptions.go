package cluster

import (
	"context"
	"net/http"

	registration "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/kube"
)

// WebhookConfigurations lists the validating ones that have a label and some webhook. The right to list them
// comes with each exception, so a refusal means that there are none.
func (l *Live) WebhookConfigurations(label string) (found []metav1.ObjectMeta, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	err = l.call(func(client *kube.Client) error {
		list, err := kube.Receive[registration.ValidatingWebhookConfigurationList](ctx,
			client.Request(http.MethodGet, registration.SchemeGroupVersion.WithResource("validatingwebhookconfigurations"), "", "").
				Param("labelSelector", label).Param("resourceVersion", "0"))
		for _, configuration := range list.Items {
			if len(configuration.Webhooks) > 0 {
				found = append(found, configuration.ObjectMeta)
			}
		}
		return err
	})
	if apierrors.IsForbidden(err) {
		return nil, nil
	}
	return found, err
}

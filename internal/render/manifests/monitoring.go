package manifests

import (
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/config"
)

const runbook = "https://github.com/guardbee/guardbee/blob/main/docs/operations.md"

// Monitoring is the objects for OpenShift's cluster monitoring.
type Monitoring struct {
	Role           *rbacv1.Role               `json:"role"`
	RoleBinding    *rbacv1.RoleBinding        `json:"roleBinding"`
	ServiceMonitor *unstructured.Unstructured `json:"serviceMonitor"`
	Rules          *unstructured.Unstructured `json:"rules"`
}

// NewMonitoring renders the scrape configuration and the alerts.
func NewMonitoring(fleet *config.Fleet) (*Monitoring, error) {
	return NewMonitoringWithExpiry(fleet, 14)
}

// NewMonitoringWithExpiry alerts once the certificate has so many days left. Its issuer must renew it sooner.
func NewMonitoringWithExpiry(fleet *config.Fleet, days float64) (*Monitoring, error) {
	return FromSkeleton[Monitoring]("monitoring.yaml.tmpl", struct {
		config.Names
		Runbook    string
		ExpiryDays float64
	}{fleet.Names, runbook, days})
}

// Objects lists the objects in the order in which to apply them.
func (m *Monitoring) Objects() []Object {
	return []Object{m.Role, m.RoleBinding, m.ServiceMonitor, m.Rules}
}

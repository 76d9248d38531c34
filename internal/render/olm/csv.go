package olm

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"text/template"

	registration "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/templates"
)

// certificateFolder is where OLM mounts the certificate that it issues.
const certificateFolder = "/tmp/k8s-webhook-server/serving-certs"

func selectsNamespaces(g *config.Guardrail) bool { return g.Match.NamespaceSelector != nil }

// failsClosed is false where a policy refuses all that the webhook would. With no match conditions, a
// webhook that fails closed refuses every request while there is no server, as at each first install.
func (r release) failsClosed(g *config.Guardrail) bool {
	return g.Webhook.FailurePolicy == registration.Fail && (!r.NeedsPolicies || !PolicySuffices(g))
}

// PolicySuffices is true if a guardrail's policy sees every kind of request that its webhook does.
func PolicySuffices(g *config.Guardrail) bool {
	_, aggregated := compiler.SplitAggregated(g.Match.Rules)
	return g.Logic().NotNative() == "" && len(aggregated) == 0
}

func serviceVersion(fleet *config.Fleet, r release, server *manifests.Server, guardrails []*config.Guardrail) (*unstructured.Unstructured, error) {
	if service := r.Server + "-service"; len(validation.IsDNS1035Label(service)) > 0 {
		return nil, fmt.Errorf("names.server is too long for OLM, which names a Service %s", service)
	}
	deployment := deployment(server, r)
	pod := &deployment.Template.Spec
	// OLM makes the ServiceAccount only if it has a list of rules, even an empty one.
	rules := append([]rbacv1.PolicyRule{}, server.Reader.Rules...)
	if slices.ContainsFunc(guardrails, selectsNamespaces) {
		rules = append(rules, rbacv1.PolicyRule{Verbs: []string{"get"}, APIGroups: []string{""}, Resources: []string{"namespaces"}})
		pod.Containers[0].Args = append(pod.Containers[0].Args, "--match-namespaces")
		pod.AutomountServiceAccountToken = new(true)
	}
	definitions := []definition{}
	var errs []error
	for _, g := range config.Phases(guardrails) {
		d, err := newDefinition(fleet, g, server.Service.Spec.Ports[0])
		if !r.failsClosed(g) {
			d.FailurePolicy = new(registration.Ignore)
		}
		definitions, errs = append(definitions, d), append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}

	text, err := templates.Execute("olm-csv.yaml.tmpl", struct {
		release
		Deployment appsv1.DeploymentSpec
		Rules      []rbacv1.PolicyRule
		Webhooks   []definition
	}{r, deployment, rules, definitions}, template.FuncMap{"json": func(value any) (string, error) {
		text, err := json.Marshal(value)
		return string(text), err
	}})
	if err != nil {
		return nil, err
	}
	csv := &unstructured.Unstructured{}
	return csv, yaml.UnmarshalStrict(text, csv)
}

// deployment prefers control plane nodes but does not require them, because hosted clusters have none.
func deployment(server *manifests.Server, r release) appsv1.DeploymentSpec {
	spec, classic := server.Deployment().Spec, server.DaemonSet.Spec.Template.Spec
	pod := &spec.Template.Spec
	pod.Tolerations, pod.PriorityClassName = classic.Tolerations, classic.PriorityClassName
	nodes := &corev1.NodeAffinity{}
	for _, term := range classic.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms {
		nodes.PreferredDuringSchedulingIgnoredDuringExecution = append(nodes.PreferredDuringSchedulingIgnoredDuringExecution,
			corev1.PreferredSchedulingTerm{Weight: 50, Preference: term})
	}
	pod.Affinity.NodeAffinity = nodes

	container := &pod.Containers[0]
	container.Image = r.Image
	serviceCA := pod.Volumes[slices.IndexFunc(pod.Volumes, func(v corev1.Volume) bool { return v.Secret != nil })].Name
	pod.Volumes = slices.DeleteFunc(pod.Volumes, func(v corev1.Volume) bool { return v.Name == serviceCA })
	container.VolumeMounts = slices.DeleteFunc(container.VolumeMounts, func(m corev1.VolumeMount) bool { return m.Name == serviceCA })
	for i, arg := range container.Args {
		if flag, file, _ := strings.Cut(arg, "="); flag == "--tls-cert" || flag == "--tls-key" {
			container.Args[i] = flag + "=" + path.Join(certificateFolder, path.Base(file))
		}
	}
	return spec
}

// definition is OLM's WebhookDescription. Importing OLM's own types would add to the memory of every server.
type definition struct {
	Type                    string                               `json:"type"`
	GenerateName            string                               `json:"generateName"`
	DeploymentName          string                               `json:"deploymentName"`
	ContainerPort           int32                                `json:"containerPort"`
	TargetPort              intstr.IntOrString                   `json:"targetPort"`
	WebhookPath             string                               `json:"webhookPath"`
	Rules                   []registration.RuleWithOperations    `json:"rules"`
	ObjectSelector          *metav1.LabelSelector                `json:"objectSelector,omitempty"`
	FailurePolicy           *registration.FailurePolicyType      `json:"failurePolicy"`
	MatchPolicy             *registration.MatchPolicyType        `json:"matchPolicy"`
	SideEffects             *registration.SideEffectClass        `json:"sideEffects"`
	TimeoutSeconds          *int32                               `json:"timeoutSeconds"`
	AdmissionReviewVersions []string                             `json:"admissionReviewVersions"`
	ReinvocationPolicy      *registration.ReinvocationPolicyType `json:"reinvocationPolicy,omitempty"`
}

func newDefinition(fleet *config.Fleet, g *config.Guardrail, port corev1.ServicePort) (definition, error) {
	// A definition has the same field names as both kinds of webhook, so decoding keeps the fields that OLM supports.
	var configuration struct {
		Webhooks [1]struct {
			definition
			Name string
		}
	}
	text, err := json.Marshal(manifests.Webhook(fleet, g.Program, manifests.ServiceEndpoint(fleet)))
	if err == nil {
		err = json.Unmarshal(text, &configuration)
	}
	if err != nil {
		return definition{}, err
	}
	d := configuration.Webhooks[0].definition
	d.Type, d.GenerateName, d.WebhookPath = "ValidatingAdmissionWebhook", configuration.Webhooks[0].Name, g.Webhook.Path
	if g.Kind == guardrail.Mutating {
		d.Type = "MutatingAdmissionWebhook"
	}
	d.DeploymentName, d.ContainerPort, d.TargetPort = fleet.Names.Server, port.Port, port.TargetPort
	if reason := d.refusal(); reason != "" {
		return d, fmt.Errorf("OLM would not install the guardrail %s: %s; change it, or exclude it", g.Name, reason)
	}
	return d, nil
}

// refusal applies the rules that OLM checks only as it installs. No guardrail can match
// admissionregistration.k8s.io, which OLM also refuses.
func (d definition) refusal() string {
	if len(d.GenerateName) > validation.LabelValueMaxLength {
		return fmt.Sprintf("its webhook's name, %s, becomes a label's value, which has at most %d characters", d.GenerateName, validation.LabelValueMaxLength)
	}
	for _, rule := range d.Rules {
		for _, group := range []string{"*", "operators.coreos.com"} {
			if slices.Contains(rule.APIGroups, group) {
				return fmt.Sprintf("its webhooks may not match the API group %q", group)
			}
		}
	}
	return ""
}

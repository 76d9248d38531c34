// Package config reads guardbee.yaml, and resolves it with the built-in guardrails into a Fleet.
package config

import (
	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// The version and kind that every guardbee.yaml states.
const (
	APIVersion = "guardbee.managed.openshift.io/v1"
	Kind       = "Configuration"
)

// File is guardbee.yaml. All but its version and kind is optional.
type File struct {
	APIVersion string `yaml:"apiVersion" jsonschema:"required,enum=guardbee.managed.openshift.io/v1"`
	Kind       string `yaml:"kind" jsonschema:"required,enum=Configuration"`
	// Names are those of what is rendered.
	Names Names `yaml:"names,omitempty"`
	// ClusterSelector selects the fleet's classic clusters. The default is api.openshift.com/managed=true.
	ClusterSelector *guardrail.Selector `yaml:"clusterSelector,omitempty"`
	// Hosted adds the hosted clusters of the fleet's management clusters. {} takes the defaults.
	Hosted *Hosted `yaml:"hosted,omitempty"`
	// Classes changes classes of caller, or adds new ones.
	Classes map[string]ClassChange `yaml:"classes,omitempty"`
	// ManagedNamespaces changes what $managed stands for.
	ManagedNamespaces NamespacesChange `yaml:"managedNamespaces,omitempty"`
	// Params are constants that every guardrail can read. One with the name of a built-in one replaces it.
	Params guardrail.Params `yaml:"params,omitempty"`
	// Variables are expressions that every guardrail can read.
	Variables []guardrail.Variable `yaml:"variables,omitempty"`
	// Overrides changes guardrails, by name. The name * switches the built-in ones that have no override of their own.
	Overrides map[string]Override `yaml:"overrides,omitempty"`
	// Guardrails are the fleet's own.
	Guardrails []guardrail.Guardrail `yaml:"guardrails,omitempty"`
	// GuardrailFiles are paths or globs, relative to this file. Each YAML document in them is a guardrail.
	GuardrailFiles []string `yaml:"guardrailFiles,omitempty"`
	// Native says where guardrails also become ValidatingAdmissionPolicies.
	Native Native `yaml:"native,omitempty"`
	// Rings are the order of a rollout. A cluster is in the first whose selector it meets.
	Rings []Ring `yaml:"rings,omitempty"`
	// Exceptions relax a guardrail on some clusters, for a time.
	Exceptions []Exception `yaml:"exceptions,omitempty"`
	// TLS restricts what the server negotiates.
	TLS TLS `yaml:"tls,omitempty"`
	// Schemas adds CRDs and names to what guardrails are checked against.
	Schemas Schemas `yaml:"schemas,omitempty"`

	kinds     *apischema.Catalog
	isDefault bool
	// misspelt are mistakes that only CheckSchemas reports.
	misspelt []error
}

// Names default to those of managed-cluster-validating-webhooks, except for the sets.
type Names struct {
	// Namespace defaults to openshift-validation-webhook.
	Namespace string `yaml:"namespace,omitempty"`
	// Server names the Service, ServiceAccount and workload. The default is validation-webhook.
	Server string `yaml:"server,omitempty"`
	// Secret holds the serving certificate. The default is webhook-cert.
	Secret string `yaml:"secret,omitempty"`
	// Prefix begins the name of each webhook configuration, policy and binding. The default is sre-.
	Prefix string `yaml:"prefix,omitempty"`
	// Domain ends the name of each webhook. The default is managed.openshift.io.
	Domain string `yaml:"domain,omitempty"`
	// Sets begins the name of each SelectorSyncSet. The default is guardbee.
	Sets string `yaml:"sets,omitempty"`
}

// Hosted says which of the fleet's classic clusters host others, and what those get.
type Hosted struct {
	// ManagementClusters selects among the fleet's clusters. The default is ext-hypershift.openshift.io/cluster-type=management-cluster.
	ManagementClusters *guardrail.Selector `yaml:"managementClusters,omitempty"`
	// Package is the image of what guardbee render package writes. It replaces the Template's parameter PACKAGE_IMAGE.
	Package string `yaml:"package,omitempty"`
}

// ManagementClusters are the default of Hosted.ManagementClusters.
var ManagementClusters = guardrail.Where(guardrail.In("ext-hypershift.openshift.io/cluster-type", "management-cluster"))

// ClassChange replaces a class's members, adds to them, or both.
type ClassChange struct {
	Replace *[]guardrail.Callers `yaml:"replace,omitempty"`
	Extend  []guardrail.Callers  `yaml:"extend,omitempty"`
}

// NamespacesChange replaces the managed namespaces, adds to them, or both.
type NamespacesChange struct {
	Replace *[]string `yaml:"replace,omitempty"`
	Extend  []string  `yaml:"extend,omitempty"`
}

// Override changes one guardrail.
type Override struct {
	Switch `yaml:",inline"`
	// Placement replaces the guardrail's.
	Placement *guardrail.Placement `yaml:"placement,omitempty"`
	// Exempt adds to the guardrail's exemptions.
	Exempt []guardrail.Exemption `yaml:"exempt,omitempty"`
}

// Switch is what a ring can change about a guardrail.
type Switch struct {
	// Enabled is false to switch the guardrail off.
	Enabled *bool          `yaml:"enabled,omitempty"`
	Mode    guardrail.Mode `yaml:"mode,omitempty" jsonschema:"enum=deny,enum=warn,enum=audit"`
	// Params replaces the values of some of the guardrail's parameters.
	Params guardrail.Params `yaml:"params,omitempty"`
}

// Native says where guardrails are enforced inside the API server.
type Native struct {
	// Enabled is false to render no policies.
	Enabled *bool `yaml:"enabled,omitempty"`
	// MinVersion is the oldest OpenShift release that gets policies: "4.17", the default, or later.
	MinVersion guardrail.Version `yaml:"minVersion,omitempty"`
	// OnlyWhere selects the clusters that drop each webhook whose work a policy does.
	OnlyWhere *guardrail.Selector `yaml:"onlyWhere,omitempty"`
	// Maintainers may change guardbee's own objects, as Hive and SRE may.
	Maintainers []guardrail.Callers `yaml:"maintainers,omitempty"`
}

// Ring is a group of clusters that takes a release together.
type Ring struct {
	Name string `yaml:"name" jsonschema:"required"`
	// Selector is left out of the last ring, which takes every other cluster.
	Selector *guardrail.Selector `yaml:"selector,omitempty"`
	// Image replaces the one from the Template's parameters.
	Image string `yaml:"image,omitempty"`
	// Overrides changes guardrails in this ring, by name.
	Overrides map[string]Switch `yaml:"overrides,omitempty"`
}

// TLS takes the values of the cluster's TLS security profile.
type TLS struct {
	// MinVersion defaults to VersionTLS12.
	MinVersion string `yaml:"minVersion,omitempty" jsonschema:"enum=VersionTLS12,enum=VersionTLS13"`
	// CipherSuites are IANA names, for TLS 1.2. The default is those with forward secrecy and AEAD.
	CipherSuites []string `yaml:"cipherSuites,omitempty"`
}

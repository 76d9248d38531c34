package guardrail

// Scale says which field a custom resource's scale subresource changes.
type Scale struct {
	APIGroup string `yaml:"apiGroup" jsonschema:"required"`
	// Resource is the plural.
	Resource string `yaml:"resource" jsonschema:"required"`
	Kind     string `yaml:"kind" jsonschema:"required"`
	// ReplicasPath is the CRD's specReplicasPath, such as .spec.size.
	ReplicasPath string `yaml:"replicasPath" jsonschema:"required"`
}

// UsualReplicasPath is that of all Kubernetes' and OpenShift's own kinds.
const UsualReplicasPath = ".spec.replicas"

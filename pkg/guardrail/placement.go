package guardrail

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Placement is the clusters that get a guardrail.
type Placement struct {
	// Name names the webhook configuration and the policies of a fleet's own guardrails with this placement, so that
	// they stay when the selector or the versions change. It defaults to a hash of those.
	Name string `yaml:"name,omitempty"`
	// Clusters defaults to both classic and hosted.
	Clusters []Topology `yaml:"clusters,omitempty,flow" jsonschema:"enum=classic,enum=hosted"`
	// Selector selects by cluster labels, such as feature flags.
	Selector *Selector `yaml:"selector,omitempty"`
	// MinVersion is the oldest OpenShift release, such as "4.17".
	MinVersion Version `yaml:"minVersion,omitempty"`
	// MaxVersion is the newest OpenShift release.
	MaxVersion Version `yaml:"maxVersion,omitempty"`
}

// Topology is where a cluster's control plane runs.
type Topology string

// The topologies.
const (
	Classic Topology = "classic"
	Hosted  Topology = "hosted"
)

// VersionLabel is the cluster label in which Hive records the OpenShift release.
const VersionLabel = "hive.openshift.io/version-major-minor"

// Includes reports whether clusters of a topology can get the guardrail.
func (p Placement) Includes(topology Topology) bool {
	return len(p.Clusters) == 0 || slices.Contains(p.Clusters, topology)
}

// Gate is what a cluster's labels must meet, the version range included. It is nil if nothing.
func (p Placement) Gate() *Selector {
	requirements := p.Selector.Requirements()
	older := p.MinVersion.predecessors()
	switch {
	case p.MaxVersion != "":
		upToMax := append(p.MaxVersion.predecessors(), string(p.MaxVersion))
		requirements = append(requirements, In(VersionLabel, upToMax[len(older):]...))
	case p.MinVersion != "":
		// Naming the older releases is the only way that a selector takes in those yet to come.
		requirements = append(requirements, Requirement{Key: VersionLabel, Operator: metav1.LabelSelectorOpExists})
		if len(older) > 0 {
			requirements = append(requirements, NotIn(VersionLabel, older...))
		}
	}
	if len(requirements) == 0 {
		return nil
	}
	return Where(requirements...)
}

// Version is an OpenShift release, MAJOR.MINOR.
type Version string

// minorsPerMajor is more minor releases than any major one is expected to have.
const minorsPerMajor = 50

// VersionPattern is the form of a Version.
const VersionPattern = `^([4-9])\.([1-4]?[0-9])$`

var versionForm = regexp.MustCompile(VersionPattern)

// Ordinal counts the releases since 4.0. It is -1 for text that is no release.
func (v Version) Ordinal() int {
	parts := versionForm.FindStringSubmatch(string(v))
	if parts == nil {
		return -1
	}
	minor, _ := strconv.Atoi(parts[2])
	return int(parts[1][0]-'4')*minorsPerMajor + minor
}

func (v Version) predecessors() []string {
	var older []string
	for i := range v.Ordinal() {
		older = append(older, fmt.Sprintf("%d.%d", 4+i/minorsPerMajor, i%minorsPerMajor))
	}
	return older
}

// ID is in the names of live objects, so it must never change. It is empty for an unnamed placement on every cluster.
func (p Placement) ID() string {
	if gate := p.Gate(); p.Name == "" && gate != nil {
		return fmt.Sprintf("%.4x", sha256.Sum256([]byte(gate.String())))
	}
	return p.Name
}

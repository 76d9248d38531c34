package evidence

import (
	"time"
	"unique"

	"github.com/guardbee/guardbee/internal/fleet/drift"
	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/inspect/verify"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Report is what a fleet's clusters answered. A part that was not asked for is nil.
type Report struct {
	Fleet        string             `json:"fleet"`
	Time         time.Time          `json:"time"`
	Status       *status.Report     `json:"status,omitempty"`
	Verification *Verification      `json:"verification,omitempty"`
	Audit        *Audit             `json:"audit,omitempty"`
	Exceptions   []exception.Listed `json:"exceptions,omitempty"`
	Notes        []string           `json:"notes,omitempty"`
	// Unread are the hubs that did not answer. Their clusters are in no count.
	Unread []hub.Unread `json:"unread,omitempty"`
	// Clusters are in order of ID.
	Clusters []*Cluster `json:"clusters"`
	// Scope is the flags that chose the clusters. It is empty if the whole fleet was asked.
	Scope string `json:"scope,omitempty"`
	// Guardrails and Profiles are there if Status is.
	Guardrails map[string]About `json:"guardrails,omitempty"`
	Profiles   []*Profile       `json:"profiles,omitempty"`
	Changes    *Changes         `json:"changes,omitempty"`

	hubs []string
}

// State is how the verification or the audit of a cluster ended.
type State string

// The states. Only Protected and Audited are a pass.
const (
	Protected State = "protected"
	// Relaxed is a cluster that is as the hub says, where an exception switches a guardrail off or sets it to warn.
	Relaxed     State = "relaxed"
	Unprotected State = "unprotected"
	// Inconclusive is a cluster on which no check failed, but too few could show that it is protected.
	Inconclusive State = "inconclusive"
	Paused       State = "paused"
	// Unreachable includes a cluster that timed out, and one whose credentials could not be read.
	Unreachable State = "unreachable"
	Audited     State = "audited"
	// Incomplete is a cluster that was audited, apart from some objects or counters.
	Incomplete State = "incomplete"
)

var (
	protectionStates = []State{Protected, Relaxed, Unprotected, Inconclusive, Paused, Unreachable}
	auditStates      = []State{Audited, Incomplete, Inconclusive, Unreachable}
)

// Cluster is the summary of one cluster.
type Cluster struct {
	ID           string       `json:"id"`
	Hub          string       `json:"hub,omitempty"`
	Hosted       bool         `json:"hosted,omitempty"`
	Ring         string       `json:"ring"`
	Organisation string       `json:"organisation,omitempty"`
	Hive         status.State `json:"hive"`
	Protection   State        `json:"protection,omitempty"`
	// Relaxed is what the hub's exceptions do to the cluster, whatever its Protection.
	Relaxed  []Relaxation `json:"relaxed,omitempty"`
	Audit    State        `json:"audit,omitempty"`
	Findings []Finding    `json:"findings,omitempty"`
	// Profile is an index into the report's Profiles.
	Profile *int `json:"profile,omitempty"`

	// Drift is kept only for Options.StopAtDrift. Behind is true while Hive has sets to apply to the cluster.
	Drift  []drift.Change `json:"-"`
	Behind bool           `json:"-"`

	class string
	group *Profile
	// Many clusters have the same problems, so each is stored once.
	failures, gaps []unique.Handle[Problem]
}

// Relaxation is a guardrail that an exception switches off or sets to warn.
type Relaxation struct {
	Guardrail string `json:"guardrail"`
	// Mode is "off" or "warn".
	Mode guardrail.Mode `json:"mode"`
	// Exception is the exception's ID.
	Exception string `json:"exception"`
}

func (c *Cluster) setProtection(state State, problems ...Problem) {
	c.Protection, c.failures = state, shared(problems)
}

func (c *Cluster) setAudit(state State, problems ...Problem) {
	c.Audit, c.gaps = state, shared(problems)
}

func shared(problems []Problem) (handles []unique.Handle[Problem]) {
	for _, problem := range problems {
		handles = append(handles, unique.Make(problem))
	}
	return handles
}

// Problem is one reason for a cluster's state. It leaves out what differs between clusters.
type Problem struct {
	Guardrail string      `json:"guardrail,omitempty"`
	Form      verify.Form `json:"form,omitempty"`
	// Object is set for one that is missing, altered or left over.
	Object string `json:"object,omitempty"`
	Detail string `json:"detail"`
	// Remedy says what to do, with commands in backticks.
	Remedy string `json:"remedy,omitempty"`
}

func (p Problem) String() string {
	switch {
	case p.Form != "":
		return p.Guardrail + " (" + string(p.Form) + "): " + p.Detail
	case p.Guardrail != "":
		return p.Guardrail + ": " + p.Detail
	}
	return p.Detail
}

// Alike is some problems, and all the clusters that have them. A cluster can be in several.
type Alike struct {
	State    State     `json:"state"`
	Problems []Problem `json:"problems"`
	Clusters []string  `json:"clusters"`
}

// Finding is what an audit found for one guardrail on one cluster.
type Finding struct {
	Guardrail string         `json:"guardrail"`
	Mode      guardrail.Mode `json:"mode"`
	// Objects is how many break the guardrail, and Examples names the first few.
	Objects     int      `json:"objects"`
	Examples    []string `json:"examples,omitempty"`
	Unevaluated int      `json:"unevaluated,omitempty"`
	// Warnings is nil where the guardrail denies.
	Warnings *Warnings `json:"warnings,omitempty"`
}

// Verification counts clusters by their protection.
type Verification struct {
	Counts map[State]int `json:"counts"`
	Rings  []RingCounts  `json:"rings"`
	Groups []Alike       `json:"groups"`
}

// RingCounts are the counts of one ring.
type RingCounts struct {
	Ring   string        `json:"ring"`
	Counts map[State]int `json:"counts"`
}

// Audit adds the findings up. Its lists have the worst first.
type Audit struct {
	Counts        map[State]int `json:"counts"`
	Guardrails    []*Total      `json:"guardrails"`
	Organisations []*Total      `json:"organisations"`
	// NotAuditable has the reason for each guardrail that no stored object can break.
	NotAuditable map[string]string `json:"notAuditable,omitempty"`
	// Groups are the clusters that were not audited in full.
	Groups []Alike `json:"groups"`

	clusters []*Total
}

// Total is the findings of a guardrail, an organisation or a cluster.
type Total struct {
	Name string `json:"name"`
	// Clusters counts those with an object or a warning, and Organisations their owners.
	Clusters      int `json:"clusters"`
	Organisations int `json:"organisations"`
	Objects       int `json:"objects"`
	// Warnings is nil if none can be given, and if it is unknown whether any were. WarningsMissing counts the
	// clusters that may have more.
	Warnings        *int `json:"warnings"`
	WarningsMissing int  `json:"warningsMissing,omitempty"`
	// Since is the latest Since of the Warnings.
	Since time.Time `json:"since,omitzero"`

	cluster *Cluster
}

// Fine reports whether every cluster is protected or, if only an audit was asked for, was audited and found clean.
func (r *Report) Fine(allowRelaxed bool) bool {
	if len(r.Unread) > 0 || len(r.Clusters) == 0 {
		return false
	}
	if r.Verification != nil {
		rest := len(r.Clusters) - r.Verification.Counts[Protected]
		return rest == 0 || allowRelaxed && rest == r.Verification.Counts[Relaxed]
	}
	return r.Audit.Counts[Audited] == len(r.Clusters) && len(r.Audit.clusters) == 0
}

package audit

import (
	"fmt"
	"io"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/report"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

const (
	source = "guardbee"
	// resultsPerReport keeps each report well within what etcd stores as one object.
	resultsPerReport = 500
)

// OpenReports writes findings as openreports.io ClusterReports, in YAML: one, or more if there are
// many findings. That project's own types would bring a scheme into the binary.
type OpenReports struct {
	Out io.Writer
	// Time is when the audit began.
	Time time.Time

	written int
	results []reportResult
}

type clusterReport struct {
	metav1.TypeMeta
	Metadata metav1.ObjectMeta `json:"metadata"`
	Source   string            `json:"source"`
	Summary  map[string]int    `json:"summary"`
	Results  []reportResult    `json:"results,omitempty"`
}

type reportResult struct {
	Source    string           `json:"source"`
	Policy    string           `json:"policy"`
	Result    string           `json:"result"`
	Message   string           `json:"message"`
	Timestamp metav1.Timestamp `json:"timestamp"`
	Resources []Reference      `json:"resources,omitempty"`
}

// Finding adds one result.
func (o *OpenReports) Finding(f Finding) error {
	result := "warn"
	if f.Unevaluated {
		result = "error"
	} else if f.Mode == guardrail.Deny {
		result = "fail"
	}
	if len(o.results) == resultsPerReport {
		if err := o.flush(0); err != nil {
			return err
		}
	}
	o.add(f.Guardrail, result, f.Message, f.Object)
	return nil
}

// Close writes the last report, which also has the count of passes and what was not audited.
func (o *OpenReports) Close(summary Summary) error {
	for _, gap := range summary.NotListed {
		o.add(gap.Guardrail, "error", gap.Resource+": "+gap.Reason)
	}
	for _, gap := range summary.NotServed {
		o.add(gap.Guardrail, "skip", gap.Resource+": "+gap.Reason)
	}
	for _, gap := range summary.NotAuditable {
		o.add(gap.Guardrail, "skip", "not auditable: "+gap.Reason)
	}
	return o.flush(summary.Passed)
}

func (o *OpenReports) add(policy, result, message string, resources ...Reference) {
	o.results = append(o.results, reportResult{source, policy, result, message, metav1.Timestamp{Seconds: o.Time.Unix()}, resources})
}

func (o *OpenReports) flush(passed int) error {
	o.written++
	document := clusterReport{
		TypeMeta: metav1.TypeMeta{APIVersion: "openreports.io/v1alpha1", Kind: "ClusterReport"},
		Metadata: metav1.ObjectMeta{Name: fmt.Sprintf("guardbee-audit-%d", o.written), Labels: map[string]string{"app.kubernetes.io/managed-by": source}},
		Source:   source, Results: o.results,
		Summary: map[string]int{"pass": passed, "fail": 0, "warn": 0, "error": 0, "skip": 0},
	}
	for _, result := range o.results {
		document.Summary[result.Result]++
	}
	o.results = nil
	fmt.Fprintln(o.Out, "---")
	return report.Write(o.Out, "yaml", document, nil)
}

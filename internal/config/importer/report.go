package importer

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/report"
	"github.com/guardbee/guardbee/pkg/webhooks"
)

// Report says what became of each policy.
type Report struct {
	Policies []*Policy `json:"policies"`
	// Unread are the errors of files that seem to hold a policy or a test.
	Unread []string `json:"unread,omitempty"`
	// Skipped counts the other files in folders that are not Kubernetes objects.
	Skipped int `json:"skipped"`

	Imported    int `json:"imported"`
	InPart      int `json:"inPart"`
	NotImported int `json:"notImported"`
	Guardrails  int `json:"guardrails"`
	Drafts      int `json:"drafts,omitempty"`
	// Cases counts the test cases of the policies that gave guardrails, and CasesKept those that are now examples.
	Cases     int `json:"cases"`
	CasesKept int `json:"casesKept"`
}

// Policy is one policy, or another object of a policy engine that was not carried over.
type Policy struct {
	Kind       string   `json:"kind"`
	Name       string   `json:"name"`
	Place      string   `json:"place"`
	Guardrails []string `json:"guardrails,omitempty"`
	// Drafts are guardrails whose checks are still to be written.
	Drafts []string `json:"drafts,omitempty"`
	// Notes say how the guardrails differ from the policy, and Lost what of it they lack.
	Notes     []string `json:"notes,omitempty"`
	Lost      []string `json:"lost,omitempty"`
	Cases     int      `json:"cases"`
	CasesLost []string `json:"casesLost,omitempty"`

	built []built
}

type built struct {
	rule  rule
	draft *draft
}

func (p *Policy) lose(format string, args ...any) { p.Lost = appendOnce(p.Lost, format, args...) }

func (p *Policy) add(r rule, d *draft) {
	p.built, p.Guardrails = append(p.built, built{r, d}), appendOnce(p.Guardrails, "%s", d.Name)
	for _, note := range d.notes {
		p.Notes = appendOnce(p.Notes, "%s", note)
	}
}

func (p *Policy) draftsOf(wanted func(rule) bool) []*draft {
	var drafts []*draft
	for _, b := range p.built {
		if wanted(b.rule) && !slices.Contains(drafts, b.draft) {
			drafts = append(drafts, b.draft)
		}
	}
	return drafts
}

func (r *Report) total(written []*draft) {
	for _, d := range written {
		if d.isDraft {
			r.Drafts++
		} else {
			r.Guardrails++
		}
	}
	for _, p := range r.Policies {
		switch r.Cases, r.CasesKept = r.Cases+p.Cases, r.CasesKept+p.Cases-len(p.CasesLost); {
		case len(p.Guardrails) == 0:
			r.NotImported++
		case len(p.Lost) > 0:
			r.InPart++
		default:
			r.Imported++
		}
	}
}

// Complete reports whether everything was carried over.
func (r *Report) Complete() bool {
	return r.InPart+r.NotImported+len(r.Unread) == 0 && r.Cases == r.CasesKept
}

const differences = `Every guardrail differs from its policy in these ways:
  - SRE is exempt, and the namespace controller and the garbage collector may delete. exemptOnlyListed: true ends that.
  - An update may keep an old violation, but not add to it or change it. refuseExisting: true refuses it too.
  - A rule on pods also holds for ephemeral containers and resizes, and warns about pod templates unless podTemplates is set.
  - Mutations all see the object as it was submitted, and not each other's changes. They exempt nobody, and only mode deny makes them.
  - It has none of the exclusions that your engine was installed with. Without --except-managed, it judges the platform's namespaces too.
  - A denial is a 403 that gives the first failed check. Examples assert verdicts, and not messages or counts.
  - On a cluster with no native policies, requests are admitted while guardbee's server is down.
`

// WriteText writes an entry for each policy, and a summary.
func (r *Report) WriteText(out io.Writer) {
	for _, p := range r.Policies {
		label, text := "imported", fmt.Sprintf("%s %s as %s", p.Kind, p.Name, strings.Join(p.Guardrails, ", "))
		if len(p.Guardrails) == 0 {
			label, text = "LEFT OUT", p.Kind+" "+p.Name
		} else if len(p.Lost) > 0 {
			label = "IN PART"
		}
		if len(p.Lost)+len(p.CasesLost) > 0 {
			text += " (" + p.Place + ")"
		}
		report.Entry(out, label, text)
		for _, line := range slices.Concat(p.Lost, p.CasesLost) {
			report.Entry(out, "", "not carried over: "+line)
		}
		for _, line := range p.Notes {
			report.Entry(out, "", "note: "+line)
		}
	}
	for _, problem := range r.Unread {
		report.Entry(out, "UNREAD", problem)
	}
	if r.Guardrails > 0 {
		fmt.Fprint(out, "\n", differences)
	}
	if room := config.MaxGuardrails - len(webhooks.All()); r.Guardrails > room {
		fmt.Fprintf(out, "\nOne guardbee.yaml can load at most %d of these guardrails.\n", room)
	}
	fmt.Fprintf(out, "\n%d imported, %d in part, %d left out; %d guardrails; %d of %d test cases are now examples", r.Imported, r.InPart, r.NotImported, r.Guardrails, r.CasesKept, r.Cases)
	if r.Drafts > 0 {
		fmt.Fprintf(out, "; %d drafts", r.Drafts)
	}
	if r.Skipped > 0 {
		fmt.Fprintf(out, "; %d files are not Kubernetes objects", r.Skipped)
	}
	fmt.Fprintln(out)
}

package config

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// ExceptionKey is a label and an annotation on an exception's webhook configuration. The label holds its ID, and
// the annotation the exception itself.
const ExceptionKey = "guardbee.managed.openshift.io/exception"

const maxExceptionBytes = 16 << 10

// Exception relaxes one guardrail on some clusters, for a time. It exempts callers, or sets mode: warn, or
// sets enabled: false. It needs a reason and an until.
type Exception struct {
	Guardrail string `yaml:"guardrail" jsonschema:"required"`
	// Clusters selects among the fleet's clusters, a hosted one by its HostedCluster's labels. {} is all of them.
	Clusters            *guardrail.Selector `yaml:"clusters,omitempty" jsonschema:"required"`
	guardrail.Exemption `yaml:",inline"`
	Mode                guardrail.Mode `yaml:"mode,omitempty" jsonschema:"enum=warn"`
	Enabled             *bool          `yaml:"enabled,omitempty"`
}

// ID stays the same when only the end or the reason changes. More words tell exceptions apart that are otherwise equal.
// Live objects have it in their names, so the text that is hashed must never change.
func (e Exception) ID(more ...string) string {
	var clusters []string
	for _, r := range e.Clusters.Requirements() {
		clusters = append(clusters, fmt.Sprintf("{%q %q %q}", r.Key, r.Operator, r.Values))
	}
	kind := "exempts " + e.exempted()
	if e.Enabled != nil {
		kind = "switched off"
	} else if e.Mode != "" {
		kind = string(e.Mode) + " mode"
	}
	return fmt.Sprintf("%.4x", sha256.Sum256(fmt.Appendf(nil, "%q %s %q %q", e.Guardrail, clusters, kind, more)))
}

// Expired reports whether the exception's end has come, or cannot be read.
func (e Exception) Expired() bool {
	end, err := e.End()
	return err != nil || !time.Now().Before(end)
}

// exemption leaves out the end, so that the exemption is tested before any check is.
func (e Exception) exemption() guardrail.Exemption {
	return guardrail.Exemption{Callers: e.Callers, Scope: e.Scope, When: e.When}
}

func (e Exception) exempts() bool { return !reflect.ValueOf(e.exemption()).IsZero() }

// Covered are the callers whose requests the exception may change.
func (e Exception) Covered() guardrail.Callers {
	if e.exempts() {
		return e.Callers
	}
	return guardrail.Callers{Users: []string{"*"}}
}

func (e Exception) effect() string {
	switch {
	case e.Enabled != nil:
		return "switched off"
	case e.Mode != "":
		return string(e.Mode) + " mode"
	}
	return "exempts " + e.exempted()
}

// exempted is the exemption in the keys of the configuration.
func (e Exception) exempted() string {
	text, _ := guardrail.FlowYAML(e.exemption()) // Plain data always encodes.
	return strings.Trim(string(text), "{}\n")
}

// ExceptionSummary is an exception as reports show it.
type ExceptionSummary struct {
	ID        string    `json:"id"`
	Guardrail string    `json:"guardrail"`
	Effect    string    `json:"effect"`
	Until     time.Time `json:"until"`
	Expired   bool      `json:"expired"`
	Reason    string    `json:"reason"`
	// Mode is warn or Off if the exception is for every caller.
	Mode guardrail.Mode `json:"mode,omitempty"`
}

// Off is the Mode of an exception that switches its guardrail off.
const Off guardrail.Mode = "off"

// Relaxes reports whether the exception now lets every caller past its guardrail.
func (s ExceptionSummary) Relaxes() bool { return s.Mode != "" && !s.Expired }

// mode takes an exemption of everyone for what it is.
func (e Exception) mode() guardrail.Mode {
	everyone := slices.Contains(e.Users, "*") || slices.Contains(e.Groups, "system:authenticated")
	if e.Enabled != nil || everyone && e.When == "" && reflect.ValueOf(e.Scope).IsZero() {
		return Off
	}
	return e.Mode
}

// Summary describes a valid exception.
func (e Exception) Summary(id string) ExceptionSummary {
	end, _ := e.End()
	return ExceptionSummary{id, e.Guardrail, e.effect(), end.UTC(), e.Expired(), e.Reason, e.mode()}
}

// Ending reads like "until 2030-01-31T00:00:00Z".
func (s ExceptionSummary) Ending() string {
	if s.Expired {
		return "EXPIRED " + s.Until.Format(time.RFC3339)
	}
	return "until " + s.Until.Format(time.RFC3339)
}

func (s ExceptionSummary) String() string {
	return fmt.Sprintf("the exception %s from %s (%s; %s)", s.ID, s.Guardrail, s.Effect, s.Ending())
}

// Annotation is the exception as a cluster gets it. The selector is left out, since it may name other customers' clusters.
func (e Exception) Annotation() string {
	e.Clusters = nil
	text, _ := guardrail.FlowYAML(e) // Plain data always encodes.
	return strings.TrimSpace(string(text))
}

// ReadException reads the exception that a webhook configuration holds, if any. One with an unknown key
// does not count, because that key may narrow it.
func ReadException(object metav1.Object) (Exception, bool) {
	text, labels := object.GetAnnotations()[ExceptionKey], object.GetLabels()
	if labels[ExceptionKey] == "" || len(text) > maxExceptionBytes {
		return Exception{}, false
	}
	found, _, err := decodeAll[Exception](object.GetName(), []byte(text), func(header) error { return nil })
	if err != nil || len(found) != 1 {
		return Exception{}, false
	}
	return found[0], true
}

// Under is the guardrail as a valid exception leaves it. It is nil if that switches it off.
func (g *Guardrail) Under(e Exception) *engine.Program {
	changed, words := g.Logic().Source()
	switch {
	case e.Enabled != nil:
		return nil
	case e.Mode != "":
		changed.Mode = e.Mode
	default:
		changed.Exempt = append(slices.Clone(changed.Exempt), e.exemption())
	}
	return engine.New(changed, words)
}

// CheckException finds the mistakes in an exception that is not from the configuration.
func (f *Fleet) CheckException(e Exception) error {
	var errs []error
	for _, err := range f.validateException(nil, e) {
		errs = append(errs, errors.New(strings.TrimPrefix(err.Error(), "<nil>: ")))
	}
	return errors.Join(errs...)
}

func (f *Fleet) validateExceptions(from source) error {
	var errs field.ErrorList
	seen := map[string]bool{}
	for i, e := range f.Exceptions {
		at := field.NewPath("exceptions").Index(i)
		if errs = append(errs, f.validateException(at, e)...); e.Clusters == nil {
			errs = append(errs, field.Required(at.Child("clusters"), "give a label selector; {} is every cluster"))
		}
		if seen[e.ID()] {
			errs = append(errs, field.Forbidden(at, "repeats an earlier exception; keep the one that ends later"))
		}
		seen[e.ID()] = true
	}
	return mistakes(from.explain(errs))
}

func (f *Fleet) validateException(at *field.Path, e Exception) field.ErrorList {
	g, err := f.Guardrail(e.Guardrail)
	switch {
	case e.Guardrail == ProtectionName:
		return field.ErrorList{field.Forbidden(at.Child("guardrail"), ProtectionName+" can have no exception; see native.maintainers")}
	case err != nil:
		return field.ErrorList{field.Invalid(at.Child("guardrail"), e.Guardrail, "is no guardrail; `guardbee list` shows their names")}
	}
	errs := e.Clusters.Validate(at.Child("clusters"))
	refuse := func(wrong bool, at *field.Path, why string) {
		if wrong {
			errs = append(errs, field.Forbidden(at, why))
		}
	}
	if strings.TrimSpace(e.Reason) == "" {
		errs = append(errs, field.Required(at.Child("reason"), "say why the exception is needed"))
	}
	if _, err := e.End(); err != nil {
		errs = append(errs, field.Invalid(at.Child("until"), e.Until, "an exception needs an end: a date, such as 2030-01-31, or an RFC 3339 time"))
	}
	ways := slices.DeleteFunc([]bool{e.exempts(), e.Mode != "", e.Enabled != nil}, func(given bool) bool { return !given })
	refuse(len(ways) != 1, at, "an exception does exactly one thing: it exempts callers, or sets warn mode, or switches the guardrail off")
	refuse(e.Enabled != nil && *e.Enabled, at.Child("enabled"), "an exception can only switch a guardrail off")
	refuse(e.Mode != "" && e.Mode != guardrail.Warn, at.Child("mode"), "an exception can only set warn")
	refuse(len(e.Annotation()) > maxExceptionBytes, at, fmt.Sprintf("longer than the limit of %d KiB", maxExceptionBytes>>10))
	if len(errs) > 0 || !e.exempts() {
		return errs
	}
	errs = e.Check(at, f.Vocabulary)
	refuse(slices.ContainsFunc(f.Vocabulary.Flatten(e.Callers), func(c guardrail.Callers) bool { return len(c.ClusterRoles) > 0 }),
		at, "an exception cannot select callers by clusterRoles; name their users or groups")
	if len(errs) == 0 && e.When != "" {
		// Only the server evaluates it.
		for _, problem := range g.Under(e).Lint(tree.Newest) {
			errs = append(errs, field.Invalid(at.Child("when"), field.OmitValueType{}, problem.Detail))
		}
	}
	return errs
}

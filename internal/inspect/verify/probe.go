package verify

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/utils/ptr"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/lookup"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/kube"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

const noExample = "(none)"

// probe sends each example once for each form that should judge it.
func (e *expectation) probe(ctx context.Context, client *kube.Inspector, apis *servedAPIs) []Result {
	var results []Result
	retries := retriesAfterTimeouts
	for _, example := range e.examples {
		var request *liveRequest
		part := e
		scenario, err := offline.NewScenario(e.Program, example)
		if err == nil {
			part = e.partFor(scenario.Change)
			request, err = prepare(ctx, client, apis, scenario)
		}
		for _, form := range []Form{Policy, Webhook} {
			if !part.has(form) || scenario != nil && !part.reaches(form, scenario.Change) {
				continue
			}
			result := notChecked(err)
			if err == nil {
				result = (&probe{part, client, form, example}).runPatiently(ctx, request, &retries)
			}
			result.Guardrail, result.Form, result.Example = e.Name, form, example.Name
			results = append(results, result)
		}
	}
	for _, form := range []Form{Policy, Webhook} {
		telling := func(r Result) bool { return r.Form == form && (r.Acted || r.Status != Passed) }
		if e.has(form) && !slices.ContainsFunc(results, telling) {
			why := fmt.Sprintf("the guardrail has no example that its %s must refuse or patch", form)
			if form == Webhook && !e.needsServer {
				why = "its webhook gets only the requests that its policy cannot judge, such as very large ones"
			}
			results = append(results, Result{Guardrail: e.Name, Form: form, Example: noExample, Status: NotChecked, Detail: why})
		}
	}
	return results
}

// reaches is false if only the guardrail's other form gets the request.
func (e *expectation) reaches(form Form, change offline.Change) bool {
	if guardrail.AnyCovers(e.aggregated, change.Resource) {
		return form == Webhook || slices.ContainsFunc(e.policyRules(), func(rule namedRule) bool {
			return guardrail.Rule{APIGroups: rule.APIGroups, Resources: rule.Resources}.Covers(change.Resource)
		})
	}
	return form == Policy || e.needsServer
}

func notChecked(why error) Result { return Result{Status: NotChecked, Detail: fmt.Sprint(why)} }

func failed(format string, args ...any) Result {
	return Result{Status: Failed, Detail: fmt.Sprintf(format, args...)}
}

func gotPast(format string, args ...any) Result {
	result := failed(format, args...)
	result.GotPast = true
	return result
}

// probe sends one example to one form of a guardrail.
type probe struct {
	*expectation
	client  *kube.Inspector
	form    Form
	example guardrail.Example
}

// retriesAfterTimeouts is for all of a guardrail's probes, so that a server that hangs does not multiply the wait.
const retriesAfterTimeouts = 2

// runPatiently tries a probe again if it failed, and took so long that the call of the webhook may have timed out. An API
// server admits such a request without a word, unless the webhook fails closed.
func (p *probe) runPatiently(ctx context.Context, request *liveRequest, retries *int) Result {
	for {
		start := time.Now()
		result := p.run(ctx, request)
		timedOut := func(w webhook) bool {
			return time.Since(start) >= time.Duration(ptr.Deref(w.TimeoutSeconds, 10))*time.Second
		}
		if result.Status != Failed || p.form != Webhook || *retries == 0 || !slices.ContainsFunc(p.webhooks, timedOut) {
			return result
		}
		*retries--
	}
}

func (p *probe) run(ctx context.Context, request *liveRequest) Result {
	if p.form == Webhook {
		request = request.joining(manifests.WebhookProbeGroup)
	}
	want, err := p.judge(ctx, request.Change)
	if err != nil {
		return notChecked(err)
	}
	asWritten := want.Refused() == (p.example.Expect == guardrail.Refused)
	if p.Kind == guardrail.Mutating {
		asWritten = p.example.Result == "" || len(want.Changes) > 0
	}
	if !asWritten {
		return notChecked(fmt.Errorf("with this cluster's objects, labels and bindings, the correct verdict is that the request is %s", want.Outcome))
	}
	// An attempt is left out if it would change the verdict, for example by an exemption.
	attempts := slices.DeleteFunc(request.attempts(), func(attempt *liveRequest) bool {
		same, err := p.judge(ctx, attempt.Change)
		return err != nil || same.Outcome != want.Outcome || same.Reason != want.Reason
	})
	if len(attempts) == 0 {
		attempts = append(attempts, request)
	}
	var got answer
	for _, request = range attempts {
		if got = request.send(ctx, p.client); !apierrors.IsForbidden(got.err) || denial.MatchString(got.err.Error()) {
			break
		}
	}
	if p.Kind == guardrail.Mutating && p.Mode == guardrail.Deny {
		return p.assessMutation(ctx, request.Change, want, got)
	}
	return p.assess(ctx, request.Change, want, got)
}

func (p *probe) judge(ctx context.Context, change offline.Change) (engine.Verdict, error) {
	var verdict engine.Verdict
	// The checks see what the guardrail's own mutations make of the object.
	for _, phase := range p.Phases() {
		var err error
		if change.Object, err = offline.Patched(change.Object, verdict.Patch()); err == nil {
			change, err = change.AsReceived(phase)
		}
		if err != nil {
			return verdict, err
		}
		request, err := change.Request()
		if err != nil {
			return verdict, err
		}
		verdict = phase.Judge(ctx, request, lookup.Through(p.client))
	}
	if verdict.RolesUnreadable {
		return verdict, errors.New("the verdict depends on role bindings, which cannot be listed")
	}
	return verdict, verdict.Err
}

// denial finds the policy or webhook in an API server's error and, in a guardrail's own message, the guardrail.
var denial = regexp.MustCompile(`(?:ValidatingAdmissionPolicy '|webhook ")([^'"]+)['"](?:.*? denied (?:the )?request: (\S+) (?:refuses|could not) )?`)

// denier returns the form of this guardrail that an error came from, or "" if it came from something
// else. That includes another guardrail in the same policy or webhook.
func (p *probe) denier(err error) Form {
	found := denial.FindStringSubmatch(fmt.Sprint(err))
	switch {
	case found == nil || found[2] != "" && found[2] != p.Name:
	case p.policy != nil && found[1] == p.policy.Name:
		return Policy
	case slices.ContainsFunc(p.webhooks, func(w webhook) bool { return found[1] == w.Name }):
		return Webhook
	}
	return ""
}

func (p *probe) warned(warnings []string) bool {
	opening := p.Logic().Opening
	if p.Kind == guardrail.Mutating {
		return slices.ContainsFunc(warnings, func(w string) bool { return strings.HasPrefix(w, p.Name+" would ") && !strings.HasPrefix(w, opening) })
	} else if p.form == Policy {
		opening = fmt.Sprintf("Validation failed for ValidatingAdmissionPolicy '%s' with binding '%s': %s", p.policy.Name, p.binding.Name, opening)
	}
	return slices.ContainsFunc(warnings, func(warning string) bool { return strings.HasPrefix(warning, opening) })
}

func (p *probe) assess(ctx context.Context, change offline.Change, want engine.Verdict, got answer) Result {
	denier, warned := p.denier(got.err), p.warned(got.warnings)
	switch {
	case denier == p.form && want.Outcome == engine.Denied && strings.Contains(got.err.Error(), p.Logic().Opening):
		return Result{Status: Passed, Detail: "denied", Acted: true}
	case denier == p.form:
		return failed("it should be %s by the guardrail, but: %.800s", want.Outcome, got.err)
	case warned && want.Outcome == engine.Warned:
		return Result{Status: Passed, Detail: "warned", Acted: true}
	case warned:
		return failed("it should be %s, but it got a warning", want.Outcome)
	case denier == Webhook && want.Outcome == engine.Denied && guardrail.AnyCovers(p.aggregated, change.Resource):
		return notChecked(errors.New("the webhook answered: before 4.21, only recent patch releases run policies in OpenShift's own API server"))
	case denier == Webhook && want.Outcome == engine.Denied:
		return gotPast("the policy let it through to the webhook")
	case got.err != nil:
		return answeredFirst(got.err)
	case want.Outcome == engine.Admitted:
		return Result{Status: Passed, Detail: "admitted"}
	case want.Outcome == engine.Audited:
		return notChecked(errors.New("in audit mode, only the cluster's audit log shows the verdict"))
	}
	if got.object != nil {
		change.Object = got.object
		if stored, err := p.judge(ctx, change); err == nil && !stored.Refused() {
			return notChecked(errors.New("the cluster's defaults or mutations correct the object before the guardrail sees it"))
		}
	}
	return gotPast("it should be %s, but it was admitted%s", want.Outcome, p.hint())
}

func (p *probe) assessMutation(ctx context.Context, change offline.Change, want engine.Verdict, got answer) Result {
	switch {
	case got.err != nil && p.denier(got.err) == p.form:
		return failed("it should be %s, but: %v", want.Outcome, got.err)
	case got.err != nil:
		return answeredFirst(got.err)
	case want.Outcome != engine.Patched:
		return Result{Status: Passed, Detail: "admitted"}
	case got.object == nil:
		return notChecked(errors.New("an object of that name exists, so the result cannot be seen"))
	}
	// A mutation patches nothing when it is run on its own output.
	change.Object = got.object
	again, err := p.judge(ctx, change)
	switch {
	case err != nil:
		return notChecked(err)
	case again.Outcome == engine.Patched:
		return gotPast("it should be patched, but it was not%s", p.hint())
	}
	return Result{Status: Passed, Detail: "patched", Acted: true}
}

func answeredFirst(err error) Result {
	return notChecked(fmt.Errorf("something else answered: %w", err))
}

func (p *probe) hint() string {
	if p.form == Policy {
		return ""
	}
	return "; if the coverage check passed, check that the server is running and that its CA bundle is current"
}

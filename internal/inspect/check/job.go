package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// job is one object on its way through the guardrails.
type job struct {
	*document
	admission *admissionv1.AdmissionRequest
	// change is unset for a review.
	change offline.Change
	left   []turn
	// changes are made once every mutation has seen the object.
	changes []guardrail.Change
	// trace is that of the guardrail at work, if traces are wanted.
	trace *engine.Trace
	// asGiven is the request. inOwnNamespace is what it would be outside default.
	asGiven, inOwnNamespace parsed
}

// parsed is a request whose session begins when it is first needed, and again after each patch.
type parsed struct {
	request review.Request
	session *engine.Session
}

func (p *parsed) end() {
	if p.session != nil {
		p.session.End()
		p.session = nil
	}
}

// turn is a guardrail that judges some kind of request.
type turn struct {
	*config.Guardrail
	// version is nil unless objects are converted for it.
	version *apischema.Kind
	// leavesOutNamespaces is true if it might pass over default.
	leavesOutNamespaces bool
}

func (j *judge) begin(job *job) (err error) {
	d, result := job.document, &job.result
	if job.admission = d.request; d.request == nil {
		var object *unstructured.Unstructured
		if object, err = d.completed(); err != nil {
			return err
		}
		if job.change, err = j.changeFor(d, object); err != nil {
			return err
		}
		job.admission = job.change.Admission()
	} else {
		caller := &d.request.UserInfo
		if j.User != "" || caller.Username == "" && len(caller.Groups) == 0 {
			*caller = offline.Caller(j.User)
		}
		caller.Groups = append(caller.Groups, j.Groups...)
	}
	admission := job.admission
	operation := guardrail.Operation(admission.Operation)
	resource := guardrail.Resource{Group: admission.Resource.Group, Version: admission.Resource.Version,
		Resource: admission.Resource.Resource, Subresource: admission.SubResource}
	*result = Result{Place: d.Place, File: d.File, Line: d.Line, Operation: operation, Kind: admission.Kind.Kind, Resource: resource.String(),
		Name: admission.Name, User: admission.UserInfo.Username, failOn: cmp.Or(j.FailOn, engine.Denied)}
	if resource.Group != "" || resource.Resource != "namespaces" {
		result.Namespace = admission.Namespace
	}
	if j.Mutated && d.request == nil {
		if result.manifest, err = d.asWritten(); err != nil {
			return err
		}
	}
	found := j.covering(target{operation, resource, admission.Namespace != "" && admission.Namespace != j.Fleet.Names.Namespace, d.request == nil})
	if found.complete != nil {
		found.complete(job)
	}
	result.Decisions = slices.Grow(result.Decisions, len(found.turns))
	job.left = found.turns
	return nil
}

func (j *judge) changeFor(d *document, object *unstructured.Unstructured) (offline.Change, error) {
	stored, err := j.storedAs(d.resource, d.manifest)
	change := offline.Change{Caller: offline.Caller(j.User, j.Groups...), Resource: d.resource, Object: object, OldObject: stored}
	switch {
	case err != nil:
		return change, err
	case j.Operation == guardrail.Create:
		change.OldObject = nil
	case j.Operation == guardrail.Delete:
		change.Object, change.OldObject = nil, cmp.Or(change.OldObject, object)
	case change.OldObject != nil:
	case j.Operation == guardrail.Update:
		return change, fmt.Errorf("an update needs the stored %s %q; give it with --old", d.manifest.GetKind(), d.manifest.GetName())
	case onEveryCluster(j.Fleet, d):
		j.cluster.Note("Judged the %s %s as an update that changes all its fields, since every cluster has one. To compare it with yours, give that with --old.",
			d.manifest.GetKind(), d.manifest.GetName())
		change.OldObject = &unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{}}}
		change.OldObject.SetGroupVersionKind(d.manifest.GroupVersionKind())
		change.OldObject.SetName(d.manifest.GetName())
	}
	if d.schema != nil {
		// kubectl get prints the preferred version. Where only a cluster can convert that, it is used as it is.
		converted, _ := d.schema.Convert(change.OldObject)
		change.OldObject = cmp.Or(converted, change.OldObject)
	}
	return change, nil
}

// step runs a job's next guardrail.
func (j *judge) step(ctx context.Context, job *job) error {
	next := job.left[0]
	verdict, err := j.verdict(ctx, job, next, false)
	outsideDefault := err == nil && job.anywhere && next.leavesOutNamespaces && verdict.Outcome == engine.Admitted
	if outsideDefault {
		var there engine.Verdict
		if there, err = j.verdict(ctx, job, next, true); there.Outcome != engine.Admitted {
			verdict = there
		}
	}
	if err != nil {
		return err
	}
	if job.anywhere && (verdict.Refused() || outsideDefault && verdict.Outcome == engine.Patched) {
		j.cluster.Note("Objects that name no namespace were judged in default, which is managed, and in a namespace of your own. To judge them in one place, add -n NAMESPACE.")
	}
	job.result.add(next.Name, verdict, outsideDefault && verdict.Outcome != engine.Admitted)
	job.result.Decisions[len(job.result.Decisions)-1].Trace, job.trace = job.trace, nil
	if job.left = job.left[1:]; len(job.left) == 0 {
		job.asGiven.end()
		job.inOwnNamespace.end()
	}
	return job.mutate(verdict)
}

func (j *judge) verdict(ctx context.Context, job *job, t turn, inOwnNamespace bool) (engine.Verdict, error) {
	p := &job.asGiven
	if t.version != nil {
		p = &parsed{}
		defer p.end()
	} else if inOwnNamespace {
		p = &job.inOwnNamespace
	}
	if p.session == nil {
		admission := job.admission
		if p != &job.asGiven {
			change, err := job.change.In(t.version)
			if err != nil {
				return t.Undecided(err), nil
			}
			if inOwnNamespace {
				change.Object, change.OldObject = moved(change.Object), moved(change.OldObject)
			}
			admission = change.Admission()
		}
		if err := p.request.Set(admission); err != nil {
			return engine.Verdict{}, err
		}
		p.session = engine.Begin(&p.request, &j.cluster)
	}
	judge := func(program *engine.Program) engine.Verdict { return p.session.Judge(ctx, program) }
	verdict := judge(t.Program)
	if j.Trace && (!inOwnNamespace || verdict.Outcome != engine.Admitted) {
		job.trace = new(p.session.Trace(ctx, t.Program))
	}
	for _, r := range j.relaxations {
		if milder, relaxed := r.Relax(t.Program, verdict, judge); relaxed {
			verdict = milder
			j.cluster.Note("The exception %s relaxes %s on this cluster until %s.", r.ID, t.Name, r.Until)
		}
	}
	return verdict, nil
}

// moved is an object in a namespace that no guardrail names.
func moved(object *unstructured.Unstructured) *unstructured.Unstructured {
	if object != nil {
		object = object.DeepCopy()
		object.SetNamespace("your-namespace")
	}
	return object
}

type target struct {
	operation guardrail.Operation
	resource  guardrail.Resource
	// elsewhere is true in any namespace but guardbee's, where the policy that guards guardbee is not worth listing.
	elsewhere bool
	// isManifest is false for a review, whose version an API server has chosen already.
	isManifest bool
}

// course is what happens to the requests of one target.
type course struct {
	complete completion
	turns    []turn
}

func (j *judge) covering(t target) course {
	found, known := j.byTarget[t]
	if known {
		return found
	}
	for _, g := range j.inOrder {
		next := turn{Guardrail: g}
		if t.isManifest {
			next.version = offline.VersionFor(g.Program, j.kinds.Catalog, t.operation, t.resource)
		}
		if next.version == nil && g.PartFor(t.operation, t.resource) == nil || t.elsewhere && g.Name == config.ProtectionName {
			continue
		}
		next.leavesOutNamespaces = (len(g.Match.ExceptNamespaces) > 0 || g.Match.NamespaceSelector != nil ||
			slices.ContainsFunc(g.Checks, func(check guardrail.Check) bool { return len(check.ExceptNamespaces) > 0 }))
		found.turns = append(found.turns, next)
	}
	found.complete = j.completionFor(t, found.turns)
	j.byTarget[t] = found
	return found
}

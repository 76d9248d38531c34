package check

import (
	"fmt"
	"io"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// mutate takes the verdict of the job's latest decision. As in the server, all mutations see the same object, so their
// changes are made after the last of them.
func (job *job) mutate(verdict engine.Verdict) (err error) {
	isDue := len(job.left) == 0 || job.left[0].Kind != guardrail.Mutating
	if len(verdict.Changes) == 0 && (!isDue || len(job.changes) == 0) {
		return nil
	}
	object, isManifest := job.admission.Object.Object.(*unstructured.Unstructured)
	if !isManifest {
		object = &unstructured.Unstructured{}
		if err := input.JSON.Unmarshal(job.admission.Object.Raw, &object.Object); err != nil {
			return err
		}
	}
	job.result.Decisions[len(job.result.Decisions)-1].Diff = offline.Diff(object, verdict.Changes)
	if verdict.Outcome == engine.Patched {
		job.changes = append(job.changes, verdict.Changes...)
	}
	if !isDue {
		return nil
	}
	job.asGiven.end()
	job.inOwnNamespace.end()
	job.change.Object, err = offline.Patched(object, engine.PatchOf(job.changes))
	if err == nil && job.result.manifest != nil {
		job.result.manifest, err = offline.PatchedAsWritten(job.result.manifest, object, job.changes)
	}
	if err != nil {
		return fmt.Errorf("applying the mutations' patch: %w", err)
	}
	if job.schema != nil {
		err = job.schema.Complete(job.change.Object.Object) // An API server gives what was added its defaults too.
	}
	job.admission.Object, job.changes = runtime.RawExtension{Object: job.change.Object}, nil
	return err
}

// asWritten is the manifest with nothing filled in but the kind, which an item of a typed list lacks.
func (d *document) asWritten() (*unstructured.Unstructured, error) {
	written := &unstructured.Unstructured{}
	err := input.JSON.Unmarshal(d.JSON, &written.Object)
	written.SetGroupVersionKind(d.manifest.GroupVersionKind())
	return written, err
}

// MutatedFormat is the value of -o that prints each manifest as the mutations leave it.
const MutatedFormat = "mutated"

type mutatedManifests struct {
	out io.Writer
	table
}

func (m mutatedManifests) Add(result *Result) error {
	if result.manifest != nil {
		text, err := yaml.Marshal(result.manifest.Object)
		if err != nil {
			return err
		}
		fmt.Fprintf(m.out, "---\n%s", text)
	}
	return m.table.Add(result)
}

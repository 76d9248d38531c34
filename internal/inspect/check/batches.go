package check

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"
)

const batchSize = 256

// judgeAll uses every processor. Results, notes and the first error come in the order of the input.
func (j *judge) judgeAll(ctx context.Context, documents []*document) ([]Result, error) {
	results := make([]Result, len(documents))
	batches := (len(documents) + batchSize - 1) / batchSize
	noted, errs := make([]notes, batches), make([]error, batches)
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for batch := range batches {
		workers.Go(func() error {
			own := judge{Options: j.Options, inOrder: j.inOrder, stored: j.stored, cluster: j.cluster, catalog: j.catalog, byTarget: map[target][]turn{}}
			own.cluster.Note = noted[batch].add
			start, end := batch*batchSize, min((batch+1)*batchSize, len(documents))
			errs[batch] = own.judgeBatch(ctx, documents[start:end], results[start:end])
			return errs[batch]
		})
	}
	if workers.Wait() != nil {
		return nil, cmp.Or(errs...)
	}
	for _, batch := range noted {
		for _, note := range batch.list {
			j.notes.add("%s", note)
		}
	}
	return results, nil
}

// sideBySide objects take turns, one guardrail at a time. With hundreds of guardrails, this keeps each
// one's compiled program in the processor's cache.
const sideBySide = 16

func (j *judge) judgeBatch(ctx context.Context, documents []*document, results []Result) error {
	jobs := make([]job, sideBySide)
	for start := 0; start < len(documents); start += sideBySide {
		jobs, rounds := jobs[:min(sideBySide, len(documents)-start)], 0
		for i := range jobs {
			if err := j.begin(&jobs[i], documents[start+i], &results[start+i]); err != nil {
				return fmt.Errorf("%s: %w", documents[start+i].place, err)
			}
			rounds = max(rounds, len(jobs[i].left))
		}
		for range rounds {
			for i := range jobs {
				if job := &jobs[i]; len(job.left) > 0 {
					if err := j.step(ctx, job); err != nil {
						return fmt.Errorf("%s: %w", job.result.Place, err)
					}
				}
			}
		}
	}
	return nil
}

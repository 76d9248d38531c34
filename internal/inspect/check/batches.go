package check

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/guardbee/guardbee/internal/config"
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
			own := judge{Options: j.Options, inOrder: j.inOrder, stored: j.stored, cluster: j.cluster, byTarget: map[target][]*config.Guardrail{}}
			own.cluster.Note = noted[batch].add
			for i := batch * batchSize; i < min((batch+1)*batchSize, len(documents)); i++ {
				var err error
				if results[i], err = own.judge(ctx, documents[i]); err != nil {
					errs[batch] = fmt.Errorf("%s: %w", documents[i].place, err)
					break
				}
			}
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

package check

import (
	"context"
	"iter"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

const (
	// A window is the documents that are decoded, and whose results are held, at one time.
	windowSize  = 1024
	windowBytes = 4 << 20
	// batchSize is how many of them a processor takes at once.
	batchSize = 64
)

func windows(documents iter.Seq[*document]) iter.Seq[[]*document] {
	return func(yield func([]*document) bool) {
		var window []*document
		size := 0
		for d := range documents {
			if window, size = append(window, d), size+len(d.JSON); len(window) == windowSize || size > windowBytes {
				if !yield(window) {
					return
				}
				window, size = nil, 0
			}
		}
		yield(window)
	}
}

// judgeWindow gives each document its result or its failure. It uses every processor, and adds notes in the order of the input.
func (j *judge) judgeWindow(ctx context.Context, window []*document) {
	batches := slices.Collect(slices.Chunk(window, batchSize))
	noted := make([]notes, len(batches))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, batch := range batches {
		workers.Go(func() error {
			own := *j
			own.byTarget, own.cluster.Note = map[target]course{}, noted[i].add
			for documents := range slices.Chunk(batch, sideBySide) {
				own.judgeSideBySide(ctx, documents)
			}
			return nil
		})
	}
	_ = workers.Wait() // None returns an error.
	for _, batch := range noted {
		for _, note := range batch.list {
			j.notes.add("%s", note)
		}
	}
}

// sideBySide objects take turns, one guardrail at a time. With hundreds of guardrails, this keeps each
// one's compiled program in the processor's cache.
const sideBySide = 16

func (j *judge) judgeSideBySide(ctx context.Context, documents []*document) {
	jobs, rounds := make([]job, len(documents)), 0
	for i, d := range documents {
		if jobs[i].document = d; d.failure == nil {
			d.failure = j.begin(&jobs[i])
		}
		rounds = max(rounds, len(jobs[i].left))
	}
	for range rounds {
		for i := range jobs {
			if job := &jobs[i]; len(job.left) > 0 && job.failure == nil {
				job.failure = j.step(ctx, job)
			}
		}
	}
}

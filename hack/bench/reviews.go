package main

import (
	"context"
	"fmt"
	"os"
	"text/tabwriter"
	"time"

	"github.com/guardbee/guardbee/test/rig/load"
)

const connections = 16

// sample is one server's rounds on one workload.
type sample struct{ cpu, p50, p99 []time.Duration }

func measureReviews(ctx context.Context, o options, s *servers, all []load.Review) error {
	fmt.Printf("\nServer CPU per review in µs, over TLS on %d connections; medians of %d interleaved rounds.\n", connections, o.rounds)
	fmt.Println("The floor is a server that does nothing. p50 and p99 are guardbee's latency in µs.")
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "review\tKB\tfloor\tguardbee\tx floor\tp50\tp99")
	for _, review := range all {
		if !o.match.MatchString(review.Name) {
			continue
		}
		floor, ours, err := measureReview(ctx, o, s, review)
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\t%.1f\t%.1f\t%.1f\t%.2f\t%.0f\t%.0f\n", review.Name, float64(len(review.Body))/1024, microseconds(median(floor.cpu)),
			microseconds(median(ours.cpu)), ratio(ours, floor), microseconds(median(ours.p50)), microseconds(median(ours.p99)))
	}
	return table.Flush()
}

func measureReview(ctx context.Context, o options, s *servers, review load.Review) (floor, ours sample, err error) {
	// More than one body at the limit would only measure how they queue.
	parallel := max(1, min(connections, 32<<20/len(review.Body)))
	// The first round opens the connections, and is not counted.
	for round := -1; round < o.rounds; round++ {
		for _, t := range []*target{s.floor, s.guardbee} {
			limited, cancel := context.WithTimeout(ctx, o.duration)
			before := cpuTime(t.pid)
			result := t.send(limited, parallel, review)
			used := cpuTime(t.pid) - before
			cancel()
			into := &floor
			if t == s.guardbee {
				into = &ours
			}
			// The floor admits everything, so only guardbee's verdicts are checked.
			if result.Failed > 0 || t == s.guardbee && result.FirstProblem != nil {
				return floor, ours, result.FirstProblem
			}
			if round >= 0 {
				into.cpu = append(into.cpu, used/time.Duration(result.Answered))
				into.p50, into.p99 = append(into.p50, result.Percentile(50)), append(into.p99, result.Percentile(99))
			}
		}
	}
	return floor, ours, nil
}

// ratio pairs each round with its neighbour in time, so that a drifting machine cancels out.
func ratio(a, b sample) float64 {
	var ratios []float64
	for round := range a.cpu {
		ratios = append(ratios, float64(a.cpu[round])/float64(b.cpu[round]))
	}
	return median(ratios)
}

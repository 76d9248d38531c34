package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/guardbee/guardbee/test/rig/load"
)

const connections = 16

// sample is one server's rounds on one workload.
type sample struct {
	cpu, p50, p99 []time.Duration
	// differs is true of a verdict other than the right one.
	failed, differs bool
}

// measureReviews takes the floor first among the targets, and guardbee second.
func measureReviews(ctx context.Context, o options, targets []*target, all []load.Review) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Printf("\nServer CPU per review in µs, over TLS on %d connections; medians of %d interleaved rounds.\n", connections, o.rounds)
	fmt.Println("p50 and p99 are guardbee's latency in µs. A peer's * marks another verdict, and - a failed call.")
	fmt.Fprint(table, "workload\tKB\tfloor\tguardbee\tx floor\tp50\tp99")
	for _, peer := range targets[2:] {
		fmt.Fprint(table, "\t", peer.name)
	}
	fmt.Fprintln(table)
	advantages := make([][]float64, len(targets))
	for _, review := range all {
		if !o.match.MatchString(review.Name) {
			continue
		}
		samples, err := measure(ctx, o, targets, review)
		if err != nil {
			return err
		}
		floor, ours := samples[0], samples[1]
		fmt.Fprintf(table, "%s\t%.1f\t%.1f\t%.1f\t%.2f\t%.0f\t%.0f", review.Name, float64(len(review.Body))/1024, microseconds(median(floor.cpu)),
			microseconds(median(ours.cpu)), ratio(ours, floor), microseconds(median(ours.p50)), microseconds(median(ours.p99)))
		for i, peer := range samples[2:] {
			if peer.failed {
				fmt.Fprint(table, "\t-")
				continue
			}
			fmt.Fprintf(table, "\t%.0f%s", microseconds(median(peer.cpu)), map[bool]string{true: "*"}[peer.differs])
			advantages[2+i] = append(advantages[2+i], ratio(peer, ours))
		}
		fmt.Fprintln(table)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	for i, ratios := range advantages {
		if len(ratios) > 0 {
			fmt.Printf("%s costs %.1f times guardbee in geometric mean over %d workloads, and at least %.1f times.\n",
				targets[i].name, geometricMean(ratios), len(ratios), slices.Min(ratios))
		}
	}
	return nil
}

func measure(ctx context.Context, o options, targets []*target, review load.Review) ([]sample, error) {
	samples := make([]sample, len(targets))
	// More than one body at the limit would only measure how they queue.
	parallel := max(1, min(connections, 32<<20/len(review.Body)))
	for round := -1; round < o.rounds; round++ {
		for i, t := range targets {
			if samples[i].failed {
				continue
			}
			duration := o.duration
			if round < 0 {
				duration /= 4 // This round opens the connections, and is not counted.
			}
			limited, cancel := context.WithTimeout(ctx, duration)
			before := cpuTime(t.pid)
			result := t.send(limited, parallel, review)
			used := cpuTime(t.pid) - before
			cancel()
			if t.name == "guardbee" && result.FirstProblem != nil {
				return nil, result.FirstProblem
			}
			s := &samples[i]
			// A server that admits everything refuses only what it would not read.
			s.failed, s.differs = result.Failed > 0 || !t.judges && review.Allowed && result.Wrong > 0, t.judges && result.Wrong > 0
			if round >= 0 && !s.failed {
				s.cpu = append(s.cpu, used/time.Duration(result.Answered))
				s.p50, s.p99 = append(s.p50, result.Percentile(50)), append(s.p99, result.Percentile(99))
			}
		}
	}
	return samples, nil
}

// ratio pairs each round with its neighbour in time, so that a drifting machine cancels out.
func ratio(a, b sample) float64 {
	var ratios []float64
	for round := range a.cpu {
		ratios = append(ratios, float64(a.cpu[round])/float64(b.cpu[round]))
	}
	return median(ratios)
}

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += math.Log(value)
	}
	return math.Exp(sum / float64(len(values)))
}

// Command bench measures the server beside a do-nothing one, in one run. It needs Linux.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"time"
)

type options struct {
	rounds   int
	duration time.Duration
	match    *regexp.Regexp
	peers    []*target
	soak     time.Duration
}

func main() {
	o := options{match: regexp.MustCompile("")}
	flag.IntVar(&o.rounds, "rounds", 3, "interleaved rounds, of which the median is shown")
	flag.DurationVar(&o.duration, "duration", 300*time.Millisecond, "how long each server gets for each workload in each round")
	flag.DurationVar(&o.soak, "soak", 0, "in place of the table, run mixed load for this long and watch memory and goroutines")
	flag.Func("match", "run only the workloads whose names match this `REGEXP`", func(text string) (err error) {
		o.match, err = regexp.Compile(text)
		return err
	})
	flag.Func("peer", "also measure a running server on loopback, as `NAME,PID,URL`; a guardrail's path is added to the URL", func(text string) error {
		peer, err := parsePeer(text)
		o.peers = append(o.peers, peer)
		return err
	})
	apiServer := flag.Bool("apiserver", false, "in place of the table, measure what admission adds to a real API server's writes")
	baseline := flag.String("serve", "", "be the floor or the stock server; the benchmark starts these itself")
	flag.Parse()

	var err error
	switch ctx := context.Background(); {
	case *baseline != "":
		err = serveBaseline(*baseline, flag.Arg(0), flag.Arg(1))
	case *apiServer:
		err = measureAPIServer(ctx, o)
	default:
		err = measureServers(ctx, o)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func measureServers(ctx context.Context, o options) (err error) {
	s, err := startServers()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.stop()) }()
	all, err := workloads(s.fleet)
	if err != nil {
		return err
	}
	if o.soak > 0 {
		return soak(ctx, s, all, o.soak)
	}
	targets := append([]*target{s.floor, s.guardbee, s.stock}, o.peers...)
	// Memory comes first, while the servers are as they started.
	if err := measureMemory(ctx, s, targets, all); err != nil {
		return err
	}
	return measureReviews(ctx, o, targets, all)
}

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/guardbee/guardbee/internal/load"
)

func named(all []load.Review, name string) load.Review {
	return all[slices.IndexFunc(all, func(r load.Review) bool { return r.Name == name })]
}

// measureMemory leaves out the floor and the stock server, which share this program's large binary.
func measureMemory(ctx context.Context, s *servers, targets []*target, all []load.Review) error {
	fmt.Println("Resident memory in MiB: idle, and at its peak under 96 connections of 900 KB updates with small reviews beside them.")
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "server\tidle\tof which heap and stacks\tpeak\tslowest small review\tfailed calls\twrong verdicts")
	for _, t := range targets {
		if !t.judges {
			continue
		}
		idle, err := memoryOf(t.pid)
		if err := errors.Join(err, resetPeak(t.pid)); err != nil {
			return err
		}
		limited, cancel := context.WithTimeout(ctx, 5*time.Second)
		done := make(chan *load.Result)
		go func() { done <- t.send(limited, 96, named(all, largeWorkload)) }()
		small, large := t.send(limited, 1, named(all, smallWorkload)), <-done
		cancel()
		t.client.CloseIdleConnections()
		loaded, err := memoryOf(t.pid)
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\t%.0f\t%.0f\t%.0f\t%s\t%d\t%d\n", t.name, idle.now, idle.private, loaded.peak,
			small.Percentile(100).Round(time.Millisecond), small.Failed+large.Failed, small.Wrong+large.Wrong)
		if t == s.guardbee {
			if err := errors.Join(small.FirstProblem, large.FirstProblem); err != nil {
				return err
			}
		}
	}
	return table.Flush()
}

var goroutineCount = regexp.MustCompile(`(?m)^go_goroutines (\d+)$`)

// soak reports ten times. Each period opens new connections, so that a leak of those shows too.
func soak(ctx context.Context, s *servers, all []load.Review, duration time.Duration) error {
	all = slices.DeleteFunc(all, func(r load.Review) bool { return len(r.Body) > 4<<20 })
	fmt.Printf("%8s %10s %7s %6s %8s %11s %7s\n", "time", "reviews", "failed", "wrong", "RSS MiB", "goroutines", "log KB")
	for period := range time.Duration(10) {
		limited, cancel := context.WithTimeout(ctx, duration/10)
		result := s.guardbee.send(limited, connections, all...)
		cancel()
		used, err := memoryOf(s.guardbee.pid)
		if err != nil {
			return err
		}
		s.guardbee.client.CloseIdleConnections()
		time.Sleep(200 * time.Millisecond)
		response, err := s.server.Client.Get(s.server.MetricsURL + "/metrics")
		if err != nil {
			return err
		}
		metrics, err := io.ReadAll(response.Body)
		if err := errors.Join(err, response.Body.Close(), result.FirstProblem); err != nil {
			return err
		}
		fmt.Printf("%8s %10d %7d %6d %8.0f %11s %7d\n", (period+1)*duration/10, result.Answered, result.Failed, result.Wrong,
			used.now, goroutineCount.FindSubmatch(metrics)[1], len(s.server.Logs())>>10)
	}
	return nil
}

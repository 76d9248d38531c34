package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/test/rig/load"
)

func named(all []load.Review, name string) load.Review {
	return all[slices.IndexFunc(all, func(r load.Review) bool { return r.Name == name })]
}

func measureMemory(ctx context.Context, s *servers, all []load.Review) error {
	fmt.Println("The server's memory in MiB: before, and at its peak under 96 connections of large reviews with small ones beside them.")
	fmt.Println("Its own memory leaves out the pages of the program file, which the pods on a node share.")
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "load\town, before\town, peak\tresident, peak\tslowest small\tslowest large")
	t := s.guardbee
	for _, review := range []load.Review{named(all, largeWorkload), dense(s)} {
		before, err := memoryOf(t.pid)
		if err := errors.Join(err, resetPeak(t.pid)); err != nil {
			return err
		}
		limited, cancel := context.WithTimeout(ctx, 5*time.Second)
		done := make(chan *load.Result)
		go func() { done <- t.send(limited, 96, review) }()
		small, large := t.send(limited, 1, named(all, smallWorkload)), <-done
		cancel()
		t.client.CloseIdleConnections()
		loaded, err := memoryOf(t.pid)
		if err := errors.Join(err, small.FirstProblem, large.FirstProblem); err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\t%.0f\t%.0f\t%.0f\t%s\t%s\n", review.Name, before.private, loaded.peak-(loaded.now-loaded.private), loaded.peak,
			small.Percentile(100).Round(time.Millisecond), large.Percentile(100).Round(time.Millisecond))
	}
	return table.Flush()
}

// dense is a review of 900 KB in which every value has to be read.
func dense(s *servers) load.Review {
	g, _ := s.fleet.Guardrail("ingresscontroller-validation")
	router := load.Object(`{apiVersion: operator.openshift.io/v1, kind: IngressController, metadata: {name: a},
		spec: {nodePlacement: {tolerations: [` + strings.Repeat("{key: a},", 75_000) + `{operator: Exists}]}}}`)
	return load.NewReview("75,000 tolerations, 900 KB", g.Guardrail, offline.Change{Caller: load.Customer, Object: router}, false)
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

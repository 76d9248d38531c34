// Command bench measures what guardbee adds to a real API server's writes, and then the webhook server
// beside one that does nothing. It needs Linux.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"
)

type options struct {
	rounds, writes int
	columns        []string
	duration, soak time.Duration
	match          *regexp.Regexp
}

func main() {
	o := options{match: regexp.MustCompile("")}
	flag.IntVar(&o.rounds, "rounds", 9, "rounds, of which the median is shown")
	flag.IntVar(&o.writes, "writes", 30, "writes that each API server gets in each round")
	flag.DurationVar(&o.duration, "duration", 100*time.Millisecond, "how long each webhook server gets for each review in each round")
	flag.DurationVar(&o.soak, "soak", 0, "in place of the tables, run mixed load for this long and watch memory and goroutines")
	flag.Func("match", "measure only the rows whose names match this `REGEXP`", func(text string) (err error) {
		o.match, err = regexp.Compile(text)
		return err
	})
	flag.Func("binary", "measure the guardbee at this `PATH`, such as an earlier release", func(path string) error { return os.Setenv("GUARDBEE_BINARY", path) })
	columns := flag.String("columns", "4.16,4.19,4.23,"+nativeOnly+","+control, "the OpenShift versions to render for, "+nativeOnly+" for a native-only 4.19, and "+control+" for a second API server with no admission")
	onlyAPIServer := flag.Bool("apiserver", false, "measure only what admission adds to an API server's writes")
	onlyServer := flag.Bool("server", false, "measure only the webhook server")
	floor := flag.Bool("floor", false, "be the server that does nothing; the benchmark starts it itself")
	flag.Parse()
	o.columns = strings.Split(*columns, ",")

	var err error
	switch ctx := context.Background(); {
	case o.rounds < 1 || o.writes < 1:
		err = errors.New("-rounds and -writes must be at least 1")
	case *floor:
		err = serveFloor(flag.Arg(0), flag.Arg(1))
	case *onlyServer || o.soak > 0:
		err = measureServer(ctx, o)
	default:
		if err = measureAPIServers(ctx, o); err == nil && !*onlyAPIServer {
			fmt.Println()
			err = measureServer(ctx, o)
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func measureServer(ctx context.Context, o options) (err error) {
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
	// Memory comes first, while the server is as it started.
	if err := measureMemory(ctx, s, all); err != nil {
		return err
	}
	return measureReviews(ctx, o, s, all)
}

package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// The roles that an API server takes, beside the OpenShift versions. Neither has any admission, so
// the control shows how far two equal API servers differ.
const (
	baseline = "none"
	control  = "control"
)

// nativeOnly is the role of a 4.19 cluster that has the label for which the fleet parks its webhooks.
const nativeOnly = "native"

// measureAPIServers prints what admission adds to real writes. It has one API server for each role.
func measureAPIServers(ctx context.Context, o options) (err error) {
	roles := append([]string{baseline}, o.columns...)
	clusters := make([]*cluster, len(roles))
	var starting errgroup.Group
	for i := range clusters {
		starting.Go(func() (err error) {
			clusters[i], err = startCluster(ctx)
			return err
		})
	}
	err = starting.Wait()
	for _, c := range clusters {
		if c != nil {
			defer func() { err = errors.Join(err, c.Stop()) }()
		}
	}
	if err != nil {
		return err
	}

	fmt.Printf("CPU of the API server and guardbee together, as a multiple of that with no admission; %d rounds of %d writes, twice.\n", o.rounds, o.writes)
	fmt.Printf("%-38s %16s", "write", "no admission, µs")
	for _, role := range o.columns {
		fmt.Printf(" %8s", role)
	}
	fmt.Println()
	for _, f := range fleets() {
		rows := slices.DeleteFunc(f.rows, func(w write) bool { return !o.match.MatchString(w.name) })
		if len(rows) == 0 {
			continue
		}
		if err := measureFleet(ctx, o, roles, clusters, f, rows); err != nil {
			return err
		}
	}
	return nil
}

// measureFleet prints the rows of one fleet.
func measureFleet(ctx context.Context, o options, roles []string, clusters []*cluster, f fleet, rows []write) (err error) {
	configuration := filepath.Join(clusters[0].Dir, "guardbee.yaml")
	if err := os.WriteFile(configuration, []byte(f.configuration+"native: {onlyWhere: {matchLabels: {"+nativeOnly+": only}}}\n"), 0o600); err != nil {
		return err
	}
	renderings := make([]*rendering, len(roles))
	for i, role := range roles {
		renderings[i] = &rendering{}
		if role == baseline || role == control {
			continue
		}
		// The server stays with its role, so it reads the same cluster in both halves. All have the same namespaces.
		kubeconfig, readErr := clusters[i].KubeconfigFile(sandbox.ServerAccount)
		if readErr != nil {
			return readErr
		}
		server, startErr := controlplane.StartServer(controlplane.ServerOptions{Config: configuration, Kubeconfig: kubeconfig})
		if startErr != nil {
			return startErr
		}
		defer func() { err = errors.Join(err, server.Close()) }()
		if renderings[i], err = render(configuration, role, server); err != nil {
			return err
		}
		renderings[i].ownRules, renderings[i].mutates = f.ownRules, f.mutates
	}

	// Halfway the API servers swap roles, which cancels out a process that happens to be faster.
	var halves [2][][]sample
	for half := range halves {
		var installing errgroup.Group
		for i, c := range clusters {
			installing.Go(func() error { return c.install(ctx, renderings[i]) })
		}
		if err := installing.Wait(); err != nil {
			return err
		}
		for _, row := range rows {
			samples, err := measureWrite(ctx, o, clusters, row)
			if err != nil {
				return fmt.Errorf("%s: %w", row.name, err)
			}
			halves[half] = append(halves[half], samples)
		}
		slices.Reverse(clusters)
	}

	for i, row := range rows {
		first, second := halves[0][i], halves[1][i]
		fmt.Printf("%-38s %16.0f", row.name, microseconds(median(slices.Concat(first[0].cpu, second[0].cpu))))
		for role := 1; role < len(roles); role++ {
			fmt.Printf(" %8.2f", math.Sqrt(ratio(first[role], first[0])*ratio(second[role], second[0])))
		}
		fmt.Println()
	}
	for _, c := range clusters {
		if err := c.reportFailedCalls(ctx); err != nil {
			return err
		}
	}
	return nil
}

// measureWrite sends each round to all API servers at the same moment, so that all see the same machine.
func measureWrite(ctx context.Context, o options, clusters []*cluster, w write) ([]sample, error) {
	samples, senders := make([]sample, len(clusters)), make([]func() error, len(clusters))
	for i, c := range clusters {
		var err error
		if senders[i], err = w.sender(ctx, c); err != nil {
			return nil, err
		}
	}
	// The first round opens connections and fills caches, and is not counted.
	for round := -1; round < o.rounds; round++ {
		var sending errgroup.Group
		for i, c := range clusters {
			sending.Go(func() error {
				before := c.cpuTime()
				for range o.writes {
					if err := senders[i](); err != nil {
						return err
					}
				}
				if round >= 0 {
					samples[i].cpu = append(samples[i].cpu, (c.cpuTime()-before)/time.Duration(o.writes))
				}
				return nil
			})
		}
		if err := sending.Wait(); err != nil {
			return nil, err
		}
	}
	return samples, nil
}

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/report"
)

func fleetOnHubs(g *globals, connect func() (hub.Hubs, error)) (*config.Fleet, hub.Hubs, error) {
	fleet, err := g.fleet()
	if err != nil {
		return nil, nil, err
	}
	hubs, err := connect()
	return fleet, hubs, err
}

// inventoriesOf fails only if no hub answers.
func inventoriesOf(command *cobra.Command, g *globals, connect func() (hub.Hubs, error)) (fleet *config.Fleet, reading hub.Reading, err error) {
	fleet, hubs, err := fleetOnHubs(g, connect)
	if err != nil {
		return nil, reading, err
	}
	if reading = hubs.ReadInventories(command.Context()); len(reading.Parts) == 0 {
		return nil, reading, reading.Err()
	}
	return fleet, hosted.List(command.Context(), reading, fleet.Names.Sets), nil
}

func newFleetExceptList(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:     "list",
		Short:   "List the hub's exceptions, with their clusters and ends",
		Example: "  guardbee fleet except list --context hub -o json",
		Args:    cobra.NoArgs,
	}
	connect, format := addHub(command), addOutput(command)
	command.RunE = func(*cobra.Command, []string) error {
		fleet, reading, err := inventoriesOf(command, g, connect)
		if err != nil {
			return err
		}
		return exceptionReport{Exceptions: exception.ListAll(reading, fleet.Names.Sets)}.write(command, format, reading.Err())
	}
	return command
}

func newFleetExceptRevoke(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:     "revoke ID...",
		Short:   "End exceptions now",
		Long:    "End exceptions now. The exit status is 1 if some cluster has not confirmed that they are gone.",
		Example: "  guardbee fleet except revoke 3fa2c1d0",
		Args:    cobra.MinimumNArgs(1),
	}
	connect, format, timeout := addHub(command), addOutput(command), addConfirmTimeout(command)
	command.RunE = func(_ *cobra.Command, ids []string) error {
		fleet, reading, err := inventoriesOf(command, g, connect)
		if err != nil {
			return err
		}
		chosen := slices.DeleteFunc(exception.ListAll(reading, fleet.Names.Sets), func(e exception.Listed) bool { return !slices.Contains(ids, e.ID) })
		for _, id := range ids {
			if !slices.ContainsFunc(chosen, func(e exception.Listed) bool { return e.ID == id }) {
				return errors.Join(reading.Err(), fmt.Errorf("there is no exception %q; `guardbee fleet except list` shows their IDs", id))
			}
		}
		outcomes, err := exception.RevokeAll(command.Context(), reading, fleet.Names.Sets, *timeout, chosen...)
		if err != nil && len(outcomes) == 0 {
			return errors.Join(reading.Err(), err)
		}
		for _, e := range chosen {
			if e.Declared && !e.Expired {
				command.PrintErrf("note: %s is declared in the configuration. Remove it there, or the next release brings it back\n", e.ID)
			}
		}
		return exceptionReport{chosen, outcomes}.write(command, format, errors.Join(reading.Err(), err))
	}
	return command
}

func newFleetExceptClear(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:     "clear",
		Short:   "Remove the exceptions that have ended, and list them",
		Example: "  guardbee fleet except clear --context hub",
		Args:    cobra.NoArgs,
	}
	connect, format := addHub(command), addOutput(command)
	command.RunE = func(*cobra.Command, []string) error {
		fleet, hubs, err := fleetOnHubs(g, connect)
		if err != nil {
			return err
		}
		cleared, err := exception.Clear(command.Context(), hubs, fleet.Names.Sets)
		if err != nil && len(cleared) == 0 {
			return err
		}
		return exceptionReport{Exceptions: cleared}.write(command, format, err)
	}
	return command
}

// clearAfterRollout only warns if it fails, because the rollout itself has succeeded.
func clearAfterRollout(command *cobra.Command, hubs hub.Hubs, fleet string) {
	if cleared, err := exception.Clear(command.Context(), hubs, fleet); err != nil {
		command.PrintErrf("note: cannot clear the expired exceptions: %v\n", err)
	} else if len(cleared) > 0 {
		command.PrintErrf("Expired exceptions cleared: %d\n", len(cleared))
	}
}

func writeExceptions(out io.Writer, listed []exception.Listed) {
	fmt.Fprintln(out, "EXCEPTION\tGUARDRAIL\tEFFECT\tENDS\tCLUSTERS\tREASON\tGRANTED BY")
	for _, e := range listed {
		id, clusters := e.ID, fmt.Sprint(len(e.Clusters))
		if e.Declared {
			id += " (declared)"
		}
		if len(e.Clusters) == 1 {
			clusters = e.Clusters[0]
		}
		report.Row(out, id, e.Guardrail, e.Effect, strings.TrimPrefix(e.Ending(), "until "), clusters, e.Reason, cmp.Or(e.GrantedBy, "-"))
	}
}

// writeExceptionSection adds the exceptions, if there are any, to another report.
func writeExceptionSection(out io.Writer, listed []exception.Listed) {
	if len(listed) > 0 {
		fmt.Fprintln(out)
		writeExceptions(out, listed)
	}
	var relaxed []string
	for _, e := range listed {
		if e.Relaxes() {
			relaxed = append(relaxed, e.Clusters...)
		}
	}
	if slices.Sort(relaxed); len(relaxed) > 0 {
		fmt.Fprintf(out, "RELAXED: %s. An exception switches a guardrail off there, or sets it to warn.\n", report.Line(predict.TallyOf(slices.Compact(relaxed)...).String()))
	}
	if slices.ContainsFunc(listed, func(e exception.Listed) bool { return e.Expired }) {
		fmt.Fprintln(out, "Only the webhook server judges the callers of an expired exception. `guardbee fleet except clear` puts them back under the policies.")
	}
}

func writeOutcomes(out io.Writer, outcomes []exception.Outcome) {
	for _, outcome := range outcomes {
		fmt.Fprintf(out, "\n%s: %s\n", strings.ToUpper(string(outcome.State)), predict.TallyOf(outcome.Clusters...))
		if outcome.Detail != "" {
			fmt.Fprintf(out, "  %s\n", report.Line(outcome.Detail))
		}
	}
}

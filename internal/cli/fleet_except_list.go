package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/report"
)

func fleetOnHub(g *globals, connect func() (*hub.Hub, error)) (*config.Fleet, *hub.Hub, error) {
	fleet, err := g.fleet()
	if err != nil {
		return nil, nil, err
	}
	h, err := connect()
	return fleet, h, err
}

func inventoryOf(command *cobra.Command, g *globals, connect func() (*hub.Hub, error)) (fleet *config.Fleet, h *hub.Hub, found inventory.Inventory, err error) {
	if fleet, h, err = fleetOnHub(g, connect); err == nil {
		found, err = h.Inventory(command.Context())
	}
	return fleet, h, found, err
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
		fleet, _, found, err := inventoryOf(command, g, connect)
		if err != nil {
			return err
		}
		return exceptionReport{Exceptions: exception.List(found, fleet.Names.Sets)}.write(command, format)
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
		fleet, h, found, err := inventoryOf(command, g, connect)
		if err != nil {
			return err
		}
		chosen := slices.DeleteFunc(exception.List(found, fleet.Names.Sets), func(e exception.Listed) bool { return !slices.Contains(ids, e.ID) })
		for _, id := range ids {
			if !slices.ContainsFunc(chosen, func(e exception.Listed) bool { return e.ID == id }) {
				return fmt.Errorf("there is no exception %q; `guardbee fleet except list` shows their IDs", id)
			}
		}
		if err := exception.Revoke(command.Context(), h, found, fleet.Names.Sets, chosen...); err != nil {
			return err
		}
		for _, e := range chosen {
			if e.Declared && !e.Expired {
				command.PrintErrf("note: %s is declared in the configuration. Remove it there, or the next release brings it back\n", e.ID)
			}
		}
		done := exceptionReport{Exceptions: chosen}
		if *timeout > 0 {
			done.Outcomes = exception.ConfirmRemoved(command.Context(), h, found, *timeout, chosen...)
		}
		return done.write(command, format)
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
		fleet, h, err := fleetOnHub(g, connect)
		if err != nil {
			return err
		}
		cleared, err := exception.Clear(command.Context(), h, fleet.Names.Sets)
		if err != nil {
			return err
		}
		return exceptionReport{Exceptions: cleared}.write(command, format)
	}
	return command
}

// clearAfterRollout only warns if it fails, because the rollout itself has succeeded.
func clearAfterRollout(command *cobra.Command, h *hub.Hub, fleet string) {
	if cleared, err := exception.Clear(command.Context(), h, fleet); err != nil {
		command.PrintErrf("note: cannot clear the expired exceptions: %v\n", err)
	} else if len(cleared) > 0 {
		command.PrintErrf("Expired exceptions cleared: %d\n", len(cleared))
	}
}

func writeExceptions(out io.Writer, listed []exception.Listed) {
	fmt.Fprintln(out, "EXCEPTION\tGUARDRAIL\tEFFECT\tENDS\tCLUSTERS\tREASON")
	for _, e := range listed {
		id, clusters := e.ID, fmt.Sprint(len(e.Clusters))
		if e.Declared {
			id += " (declared)"
		}
		if len(e.Clusters) == 1 {
			clusters = e.Clusters[0]
		}
		report.Row(out, id, e.Guardrail, e.Effect, strings.TrimPrefix(e.Ending(), "until "), clusters, e.Reason)
	}
}

// writeExceptionSection adds the exceptions, if there are any, to another report.
func writeExceptionSection(out io.Writer, listed []exception.Listed) {
	if len(listed) > 0 {
		fmt.Fprintln(out)
		writeExceptions(out, listed)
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

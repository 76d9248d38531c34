package cli

import (
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/inspect/check"
)

func newTest(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "test [NAME...]",
		Short: "Run the guardrails' examples, and report those that have none",
		Example: `  guardbee test --config guardbee.yaml
  guardbee test --config guardbee.yaml -v host-paths
  guardbee test --config guardbee.yaml --require-examples --junit report.xml`,
		ValidArgsFunction: g.completeGuardrails,
	}
	format, flags := addOutput(command, "junit"), command.Flags()
	junitFile := flags.String("junit", "", "also write JUnit XML to this `FILE`")
	verbose := flags.BoolP("verbose", "v", false, "show every example's verdict, and how it came about")
	onlyOwn := flags.Bool("own", false, "leave out the built-in guardrails")
	requireExamples := flags.Bool("require-examples", false, "exit 1 if a guardrail has no examples")
	command.RunE = func(command *cobra.Command, names []string) error {
		if *onlyOwn && g.configFile == "" {
			return errors.New("--own: there are no guardrails of your own to test; name your guardbee.yaml with --config")
		}
		guardrails, err := g.named(names)
		if err != nil {
			return err
		}
		tests := check.Examples(command.Context(), slices.DeleteFunc(guardrails, func(one *config.Guardrail) bool { return *onlyOwn && one.BuiltIn }), *verbose)
		junit, err := tests.JUnit()
		if err == nil && *junitFile != "" {
			err = writeFile(*junitFile, junit)
		}
		switch {
		case err != nil:
		case format.value == "junit":
			_, err = command.OutOrStdout().Write(junit)
		default:
			err = writeReport(command.OutOrStdout(), format, tests, func(out io.Writer) { tests.WriteText(out, *verbose) })
		}
		if err == nil && (tests.Failed > 0 || *requireExamples && len(tests.Untested) > 0) {
			return errFinding
		}
		return err
	}
	return command
}

// named finds guardrails by name. No names means all of them.
func (g *globals) named(names []string) ([]*config.Guardrail, error) {
	fleet, err := g.fleet()
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return fleet.Guardrails, nil
	}
	guardrails := make([]*config.Guardrail, len(names))
	for i, name := range names {
		if guardrails[i], err = fleet.Guardrail(name); err != nil {
			return nil, err
		}
	}
	return guardrails, nil
}

// Package cli is the command line. Each command is a thin file that calls a feature's package.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/config"
)

// The exit statuses.
const (
	ExitFine      = 0
	ExitFinding   = 1
	ExitCannotRun = 2
)

// errFinding ends a command that ran well and has already reported something wrong.
var errFinding = errors.New("a finding")

// collectorPace is GOGC for the commands that mostly parse YAML and CEL. That leaves garbage, and collecting it at
// the usual pace is a fifth of their work. It is lower where the input or the output can be large.
var collectorPace = map[string]int{"guardbee check": 200, "guardbee list": 400, "guardbee test": 400, "guardbee render syncset": 150}

// Run executes a command line and returns its exit status.
func Run(ctx context.Context, args []string, in io.Reader, out, errOut io.Writer) int {
	root := newRoot()
	root.SetArgs(args)
	root.SetIn(in)
	root.SetOut(out)
	root.SetErr(errOut)
	if command, _, err := root.Find(args); err == nil && os.Getenv("GOGC") == "" {
		if percent, offline := collectorPace[command.CommandPath()]; offline {
			defer debug.SetGCPercent(debug.SetGCPercent(percent))
		}
	}
	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return ExitFine
	case errors.Is(err, errFinding):
		return ExitFinding
	default:
		for line := range strings.Lines(strings.TrimSpace(err.Error()) + "\n") {
			fmt.Fprint(errOut, "guardbee: ", line)
		}
		return ExitCannotRun
	}
}

// globals are the flags that every command takes.
type globals struct {
	configFile string
	stderr     func() io.Writer
}

func (g *globals) fleet() (*config.Fleet, error) {
	fleet, err := config.Load(g.configFile)
	if err != nil {
		return nil, err
	}
	for _, note := range fleet.Notes() {
		fmt.Fprintln(g.stderr(), "guardbee: note:", note)
	}
	return fleet, nil
}

func newRoot() *cobra.Command {
	g := &globals{}
	root := group("guardbee", "Guardrails for fleets of managed OpenShift clusters",
		newServe(g),
		newRender(g),
		newAudit(g),
		newReplay(g),
		newVerify(g),
		newList(g),
		newExplain(g),
		newCheck(g),
		newTest(g),
		newImport(),
		newFleet(g),
		newVersion(),
	)
	root.Long = root.Short + ".\n\nExit status: 0 fine, 1 a finding, 2 could not run."
	g.stderr = root.ErrOrStderr
	root.Version = version()
	root.SilenceUsage, root.SilenceErrors = true, true
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})
	root.PersistentFlags().StringVar(&g.configFile, "config", "", "the fleet's guardbee.yaml `FILE` (default: the built-in guardrails as they ship)")
	return root
}

// group is a command that only holds others. Cobra's own would exit 0 on a mistyped subcommand.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	parent := &cobra.Command{Use: name, Short: short, Args: cobra.ArbitraryArgs, RunE: func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return command.Help()
		}
		var names []string
		for _, child := range command.Commands() {
			if child.IsAvailableCommand() {
				names = append(names, child.Name())
			}
		}
		return fmt.Errorf("%s has no command %q; it has %s", command.CommandPath(), args[0], strings.Join(names, ", "))
	}}
	parent.AddCommand(commands...)
	return parent
}

package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/fleet/rollout"
)

func newFleetRollout(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "rollout [RELEASE]",
		Short: "Apply a release to the hub ring by ring, or roll it back",
		Long: `Apply a release to the hub ring by ring, or roll it back.

RELEASE is what "guardbee render syncset" wrote, processed or not. Without it, the configuration is rendered.
A run that was killed or has halted goes on where it stopped when you run it again.`,
		Example: `  guardbee fleet rollout build/selectorsyncset.yaml -p IMAGE_TAG=1a2b3c4 -p REGISTRY_IMG=quay.io/acme/guardbee \
      -p IMAGE_DIGEST=sha256:... --soak 30m --max-failures 1% --verify 3
  guardbee fleet rollout --rollback`,
		Args: cobra.MaximumNArgs(1),
	}
	run := addFleetRun(command, g)
	back := command.Flags().Bool("rollback", false, "return every ring to the last release that reached all of them")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if *back && len(args) > 0 {
			return errors.New("--rollback takes no release: the hub has the one to go back to")
		}
		if *back {
			return run.execute(args, func(rollout.Source) rollout.Job { return rollout.Rollback })
		}
		return run.execute(args, rollout.Release)
	}
	return command
}

func newFleetAdopt(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "adopt [RELEASE]",
		Short: "Take a fleet over from managed-cluster-validating-webhooks or the first release, without losing an object",
		Long: `Take a fleet over from managed-cluster-validating-webhooks or the first release, without losing an object.

First stop whatever applies the old sets. The release then goes out ring by ring, as in "guardbee fleet rollout".
The exit status is 1 while a cluster is still awaited; run the command again, with no release, when it is back.`,
		Example: `  guardbee fleet adopt build/selectorsyncset.yaml -p IMAGE_TAG=1a2b3c4 -p REGISTRY_IMG=quay.io/acme/guardbee \
      -p IMAGE_DIGEST=sha256:... --dry-run`,
		Args: cobra.MaximumNArgs(1),
	}
	run := addFleetRun(command, g)
	command.RunE = func(_ *cobra.Command, args []string) error { return run.execute(args, rollout.Adopt) }
	return command
}

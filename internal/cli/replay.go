package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/inspect/replay"
)

func newReplay(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "replay AUDIT_LOG...",
		Short: "Show whom the guardrails would refuse, from audit logs",
		Long:  "Stream Kubernetes audit logs through the guardrails, and show who would be refused what. A log is plain or gzipped, and - is standard input.",
		Example: "  oc adm node-logs --role=master --path=kube-apiserver/audit.log | guardbee replay -\n" +
			"  guardbee replay --config new.yaml --baseline guardbee.yaml audit-*.log.gz",
		Args: cobra.MinimumNArgs(1),
	}
	format := addOutput(command)
	cluster := addLabels(command, "the ClusterDeployment's labels (default: apply every guardrail)")
	baseline := command.Flags().String("baseline", "", "show only what changes from this configuration `FILE`; \"\" is the built-in guardrails as they ship")
	command.RunE = func(command *cobra.Command, paths []string) error {
		fleet, err := g.fleet()
		if err != nil {
			return err
		}
		guardrails, err := cluster.withProtection(fleet)
		if err != nil {
			return err
		}
		run := replay.New(guardrails)
		if command.Flags().Changed("baseline") {
			before, err := config.LoadAsWritten(*baseline)
			if err != nil {
				return err
			}
			earlier, err := cluster.withProtection(before)
			if err != nil {
				return fmt.Errorf("--baseline: %w", err)
			}
			run = replay.Compare(guardrails, earlier)
		}
		if err := readLogs(command, run, paths); err != nil {
			return err
		}
		report, err := run.Report()
		if err != nil {
			return err
		}
		if err := writeReport(command.OutOrStdout(), format, report, report.WriteTable); err != nil {
			return err
		}
		if report.Refused > 0 {
			return errFinding
		}
		return nil
	}
	return command
}

func readLogs(command *cobra.Command, run *replay.Replay, paths []string) error {
	size, err := sizeOfLogs(paths)
	if err != nil {
		return err
	}
	progress := io.Discard
	if stderr := command.ErrOrStderr(); isTerminal(stderr) {
		bar := progressbar.NewOptions64(size, progressbar.OptionSetWriter(stderr), progressbar.OptionShowBytes(true),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		defer bar.Close()
		progress = overflowing{bar}
	}
	for _, path := range paths {
		log, err := input.Open(path, command.InOrStdin())
		if err != nil {
			return err
		}
		err = run.Read(command.Context(), input.Name(path), io.TeeReader(log, progress))
		_ = log.Close()
		if err != nil {
			return err
		}
	}
	return nil
}

// overflowing keeps a bar that is past its end from failing the read: a live log grows.
type overflowing struct{ bar *progressbar.ProgressBar }

func (o overflowing) Write(read []byte) (int, error) {
	_ = o.bar.Add(len(read))
	return len(read), nil
}

// sizeOfLogs is -1 if any is a stream. It finds a mistyped path before a long read does.
func sizeOfLogs(paths []string) (int64, error) {
	size, known := int64(0), true
	for _, path := range paths {
		if path == input.Stdin {
			known = false
			continue
		}
		info, err := os.Stat(path)
		if err != nil {
			return 0, err
		}
		size, known = size+info.Size(), known && info.Mode().IsRegular()
	}
	if !known || size == 0 {
		return -1, nil
	}
	return size, nil
}

package cli_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/cli"
)

func readAll(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func TestLabelsOutsideTheFleetAreAnError(t *testing.T) {
	out := writeTemp(t, "out.yaml", "kept")
	for _, line := range []string{"list", "check testdata/check/shop.yaml", "replay testdata/replay-audit.jsonl", "audit --kubeconfig " + out, "render manifests --out " + out} {
		got := run(t, append(strings.Fields(line), "--labels", "api.openshift.com/managed=True")...)
		assert.Equal(t, cli.ExitCannotRun, got.status, line)
		assert.Contains(t, got.stderr, "does not meet the fleet's selector", line)
		assert.Empty(t, got.stdout, line)
	}
	assert.Equal(t, "kept", readAll(t, out))
}

func TestAWriteThroughALinkNeverTouchesTheOldContent(t *testing.T) {
	target := writeTemp(t, "target", "old")
	in := func(name string) string { return filepath.Join(filepath.Dir(target), name) }
	for link, to := range map[string]string{"link": "middle", "middle": target, "dangling": "new", "loop": "loop"} {
		require.NoError(t, os.Symlink(to, in(link)))
	}
	old, err := os.Open(target)
	require.NoError(t, err)
	defer old.Close()
	want := run(t, "render", "manifests").stdout

	for link, file := range map[string]string{"link": "target", "dangling": "new"} {
		require.Zero(t, run(t, "render", "manifests", "--out", in(link)).status)
		assert.Equal(t, want, readAll(t, in(file)))
		_, err := os.Readlink(in(link))
		assert.NoError(t, err, "the link was replaced")
	}
	// A write that had failed part of the way would therefore have left it intact.
	text, err := io.ReadAll(old)
	require.NoError(t, err)
	assert.Equal(t, "old", string(text))
	assert.Equal(t, cli.ExitCannotRun, run(t, "render", "manifests", "--out", in("loop")).status)

	open, err := os.Create(in("open"))
	require.NoError(t, err)
	defer open.Close()
	require.Zero(t, run(t, "render", "manifests", "--out", fmt.Sprint("/dev/fd/", open.Fd())).status)
	info, err := open.Stat()
	require.NoError(t, err)
	assert.EqualValues(t, len(want), info.Size(), "a descriptor is written to, and not replaced")
}

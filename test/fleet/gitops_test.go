package fleet_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/controlplane"
)

const newGuardrail = `guardrails:
  - name: no-widgets
    placement: {name: legacy, selector: {matchLabels: {api.openshift.com/managed: "true"}}}
    checks: [{rules: [{apiGroups: [example.com], resources: [widgets]}], message: No widgets.}]
`

// This runs the example's own script, with real git and kubectl.
func TestTheGitOpsExample(t *testing.T) {
	w := newWorld(t)
	canary, rest := w.canaryAndRest()
	repository, programs := t.TempDir(), t.TempDir()
	require.NoError(t, os.CopyFS(repository, os.DirFS("../../examples/gitops")))
	binary, err := controlplane.Binary()
	require.NoError(t, err)
	require.NoError(t, os.Symlink(binary, filepath.Join(programs, "guardbee")))
	require.NoError(t, os.Symlink(server.Kubectl, filepath.Join(programs, "kubectl")))
	hub, err := server.KubeconfigFile(controlplane.AdminUser, controlplane.AdminGroup)
	require.NoError(t, err)
	run := func(kubeconfig, script string) string {
		t.Helper()
		command := exec.CommandContext(t.Context(), "sh", "-ec", script)
		command.Dir, command.Env = repository, []string{"PATH=" + programs + ":" + os.Getenv("PATH"), "HOME=" + programs, "KUBECONFIG=" + kubeconfig}
		out, err := command.CombinedOutput()
		require.NoError(t, err, "%s: %s", script, out)
		return string(out)
	}
	offline := func(script string) string { t.Helper(); return run(os.DevNull, script) }
	deploy := func(want ...bool) {
		t.Helper()
		run(hub, "./fleet apply")
		w.look()
		run(hub, "./fleet gate --skip-serving-check")
		for i, m := range []*member{canary, rest} {
			m.Reapply(predict.Parse(w.sets).For(m.deployment.Labels))
			assert.Equal(t, want[i], strings.Contains(strings.Join(m.guardrails(), " "), "no-widgets"), m.deployment.Name)
		}
	}

	offline("git init -q; git config user.name test; git config user.email test@example.com; ./fleet init")
	deploy(false, false)
	installed := w.sets

	offline("cat >> guardbee.yaml <<END\n" + newGuardrail + "END\nsed -i s/v1/v2/ release.env; ./fleet promote canary")
	assert.Regexp(t, `\| no-widgets \| [1-9]`, offline("./fleet review HEAD~"))
	deploy(true, false)
	offline("./fleet promote rest")
	assert.Less(t, len(offline("git show")), 40<<10, "a promotion is about as large as its change")
	deploy(true, true)

	offline("git revert --no-edit HEAD")
	deploy(true, false)
	offline("git revert --no-edit HEAD~2")
	deploy(false, false)
	require.Len(t, w.sets, len(installed))
	for i, set := range installed {
		assert.True(t, syncset.SameSpec(set, w.sets[i]), set.Name)
	}
	for _, object := range append(canary.lost, rest.lost...) {
		assert.Contains(t, object, "sre-all.own-legacy")
	}
}

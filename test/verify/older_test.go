package verify_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/test/rig/controlplane"
)

// versionVariable chooses the Kubernetes release of the cluster that these tests share.
const versionVariable = "GUARDBEE_TEST_KUBERNETES"

// TestOnOlderAPIServers runs this program again, with the tests of what each release is given.
func TestOnOlderAPIServers(t *testing.T) {
	for version, tests := range map[string][]string{
		controlplane.NoPolicyVersion:     {"TestAClusterWithWebhooksAlone", "TestAHostedCluster"},
		controlplane.OldestPolicyVersion: {"TestAClusterWithPoliciesAndWebhooks", "TestDamageIsFoundAndNamed", "TestANativeOnlyCluster"},
	} {
		t.Run(version, func(t *testing.T) {
			binary, err := controlplane.Binary()
			require.NoError(t, err)
			again := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run", "^("+strings.Join(tests, "|")+")$")
			again.Env = append(again.Environ(), versionVariable+"="+version, "GUARDBEE_BINARY="+binary)
			output, err := again.CombinedOutput()
			require.NoError(t, err, "%s", output)
			for _, name := range tests {
				assert.Contains(t, string(output), "--- PASS: "+name+" ")
			}
		})
	}
}

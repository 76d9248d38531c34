package cli_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/guardbee/guardbee/internal/cli"
)

func TestCommandsShowMutations(t *testing.T) {
	const event = `{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":"Request","auditID":"1","stage":"ResponseComplete","verb":"create","requestURI":"/api/v1/namespaces/shop/pods",` +
		`"user":{"username":"alice","groups":["system:authenticated"]},"objectRef":{"resource":"pods","namespace":"shop","name":"web","apiVersion":"v1"},"responseStatus":{"code":201},` +
		`"requestObject":{"apiVersion":"v1","kind":"Pod","metadata":{"name":"web","namespace":"shop"},"spec":{"containers":[{"name":"web","image":"web"}]}}}` + "\n"
	var all strings.Builder
	for _, command := range []string{"check --own -n shop testdata/mutations/objects.yaml", "check --own -n shop -o mutated testdata/mutations/objects.yaml", "explain tenant-defaults", "replay -"} {
		got := runWithInput(t, event, strings.Fields(command+" --config testdata/mutations/guardbee.yaml")...)
		assert.Equal(t, cli.ExitFine, got.status, command)
		if strings.Contains(command, "mutated") {
			assert.Contains(t, got.stderr, "tenant-defaults patches it")
			again := runWithInput(t, got.stdout, strings.Fields("check --own -n shop - --config testdata/mutations/guardbee.yaml")...)
			assert.NotContains(t, again.stdout, "patches it")
		}
		fmt.Fprintf(&all, "$ guardbee %s\n%s\n", command, got.stdout)
	}
	assertGolden(t, "mutations", all.String())
}

// Package browser opens pages in a headless Chromium, for tests.
package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// names are those under which distributions install the browser.
var names = []string{"chromium", "chromium-browser", "google-chrome"}

// find takes $GUARDBEE_BROWSER, or a browser on the PATH. Otherwise, as root, it installs Debian's.
func find(ctx context.Context) (string, error) {
	for _, name := range slices.Concat([]string{os.Getenv("GUARDBEE_BROWSER")}, names) {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	if _, err := exec.LookPath("apt-get"); err != nil || os.Geteuid() != 0 {
		return "", errors.New("this test needs a browser: install Chromium or Chrome, or name one in GUARDBEE_BROWSER")
	}
	for _, args := range []string{"update", "install --yes --no-install-recommends chromium fonts-dejavu-core"} {
		command := exec.CommandContext(ctx, "apt-get", strings.Fields("-o DPkg::Lock::Timeout=300 "+args)...)
		command.Env = append(command.Environ(), "DEBIAN_FRONTEND=noninteractive")
		if output, err := command.CombinedOutput(); err != nil {
			return "", fmt.Errorf("%s: %w\n%s", command, err, output)
		}
	}
	return exec.LookPath(names[0])
}

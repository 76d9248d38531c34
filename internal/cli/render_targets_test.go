package cli_test

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/test/rig/controlplane"
)

func folderContents(t *testing.T, folder string) map[string]string {
	t.Helper()
	files := map[string]string{}
	require.NoError(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(path)
		files[strings.TrimPrefix(path, folder)] = string(text)
		return err
	}))
	return files
}

func fleetWith(t *testing.T, fields string) string {
	return writeTemp(t, "guardbee.yaml", "apiVersion: guardbee.managed.openshift.io/v1\nkind: Configuration\n"+fields)
}

func fleetWithGuardrail(t *testing.T, name, group, more string) string {
	return fleetWith(t, "guardrails:\n- {name: "+name+", "+more+" checks: [{rules: [{apiGroups: ["+group+"], resources: [subscriptions]}], message: no.}]}")
}

const (
	renderPackage = "render package"
	renderOLM     = "render olm --image registry.example.com/guardbee:v1 --version 1.2.0"
)

func renderInto(t *testing.T, folder, command string, more ...string) result {
	return run(t, append(append(strings.Fields(command), "--out", folder), more...)...)
}

func TestRenderingAFolderAgainLeavesNothingStaleAndKeepsOtherFiles(t *testing.T) {
	for _, command := range []string{renderPackage, renderOLM} {
		fresh, reused := filepath.Join(t.TempDir(), "new", "folder"), filepath.Dir(writeTemp(t, "notes.txt", "mine"))
		earlier := fleetWithGuardrail(t, "earlier", "example.com", "")
		require.Zero(t, renderInto(t, reused, command, "--config", earlier).status)
		later := fleetWith(t, "names: {server: other}\nnative: {enabled: false}")
		for _, folder := range []string{fresh, reused} {
			require.Zero(t, renderInto(t, folder, command, "--config", later).status)
		}
		want := folderContents(t, fresh)
		want["/notes.txt"] = "mine"
		assert.Equal(t, want, folderContents(t, reused))
	}
}

func TestARefusedRenderLeavesTheFolderAsItWas(t *testing.T) {
	mine := filepath.Dir(writeTemp(t, "selectorsyncset.yaml.tmpl", "mine"))
	bundle := t.TempDir()
	require.Zero(t, renderInto(t, bundle, renderOLM).status)
	for want, c := range map[string]struct {
		folder, command string
		args            []string
	}{
		"did not write the selectorsyncset.yaml.tmpl": {mine, renderOLM, nil},
		"choose another folder":                       {bundle, renderPackage, nil},
		`there is no ring "canary"`:                   {bundle, renderOLM, []string{"--ring", "canary"}},
		`not "1.2"`:                                   {bundle, renderOLM, []string{"--version", "1.2"}},
		`not "1.2.0+build"`:                           {bundle, renderOLM, []string{"--version", "1.2.0+build"}},
		"cannot replace 1.2.0":                        {bundle, renderOLM, []string{"--replaces", "1.2.0"}},
		"OLM fills in no parameters":                  {bundle, renderOLM, []string{"--image", "guardbee:${IMAGE_TAG}"}},
		`the API group "operators.coreos.com"`:        {bundle, renderOLM, []string{"--config", fleetWithGuardrail(t, "own", "operators.coreos.com", "")}},
		"becomes a label's value":                     {bundle, renderOLM, []string{"--config", fleetWithGuardrail(t, strings.Repeat("a", 43), "example.com", "")}},
		"does not always know its guest's version": {t.TempDir(), renderPackage,
			[]string{"--config", fleetWithGuardrail(t, "own", "example.com", `placement: {minVersion: "4.18"},`)}},
		"write the image in full": {t.TempDir(), renderPackage, []string{"--config", fleetWith(t, `rings: [{name: all, image: "${REGISTRY_IMG}:v2"}]`)}},
	} {
		before := folderContents(t, c.folder)
		got := renderInto(t, c.folder, c.command, c.args...)
		assert.Equal(t, cli.ExitCannotRun, got.status, want)
		assert.Contains(t, got.stderr, want)
		assert.Equal(t, before, folderContents(t, c.folder), want)
	}
}

func TestAGivenCertificateIsCheckedAndItsKeyStaysPut(t *testing.T) {
	certificate, err := controlplane.NewCertificate(t.TempDir())
	require.NoError(t, err)
	other, err := controlplane.NewCertificate(t.TempDir())
	require.NoError(t, err)
	files := folderContents(t, filepath.Dir(certificate.CertFile))
	ca, keyLine := writeTemp(t, "ca.crt", string(certificate.CA)), strings.Split(files["/tls.key"], "\n")[1]
	plain := func(args ...string) result {
		got := run(t, append([]string{"render", "manifests", "--target", "kubernetes"}, args...)...)
		assert.NotContains(t, got.stderr, keyLine)
		return got
	}

	clean := plain("--tls-cert", certificate.CertFile, "--tls-ca", ca)
	assert.Contains(t, clean.stderr, "create secret tls webhook-cert")
	assert.False(t, regexp.MustCompile(`kind: (Secret|Certificate)\n`).MatchString(clean.stdout))
	assert.Equal(t, strings.Count(clean.stdout, "clientConfig:"), strings.Count(clean.stdout, "caBundle: "+base64.StdEncoding.EncodeToString(certificate.CA)+"\n"))
	allInOne := writeTemp(t, "all.pem", "\ufeff"+strings.ReplaceAll(files["/tls.crt"]+files["/tls.key"]+string(certificate.CA), "\n", "\r\n"))
	assert.True(t, clean == plain("--tls-cert", allInOne), "a chain with its key, saved on Windows, gives the same")

	out := filepath.Join(t.TempDir(), "out.yaml")
	for want, args := range map[string][]string{
		"is needed too":                 {"--tls-cert", certificate.CertFile},
		"would not trust it":            {"--tls-cert", other.CertFile, "--tls-ca", ca},
		"for validation-webhook.mine.s": {"--tls-cert", allInOne, "--config", fleetWith(t, "names: {namespace: mine}")},
		"not the unencrypted key":       {"--tls-cert", allInOne, "--tls-key", other.KeyFile},
		"expected PEM certificates":     {"--tls-cert", certificate.KeyFile},
		"leave the private key":         {"--tls-cert", allInOne, "--tls-key", allInOne, "--out", out},
		"larger than the limit":         {"--tls-cert", writeTemp(t, "huge.pem", strings.Repeat("x", 1<<20))},
		"need --tls-cert":               {"--tls-key", certificate.KeyFile},
		"from 1.28 on":                  {"--kube-version", "4.19"},
		"needs --target kubernetes":     {"--target", "openshift", "--monitoring"},
	} {
		got := plain(args...)
		assert.Equal(t, cli.ExitCannotRun, got.status, want)
		assert.Contains(t, got.stderr, want)
		assert.Empty(t, got.stdout, want)
	}
	assert.NoFileExists(t, out)
	assert.True(t, strings.Contains(plain("--monitoring").stdout, "kind: ServiceMonitor\n"))
}

func TestThePreviousCertificateIsTrustedForOneRender(t *testing.T) {
	issue := func() (flags []string, own, ca string) {
		certificate, err := controlplane.NewCertificate(t.TempDir())
		require.NoError(t, err)
		own, ca = folderContents(t, filepath.Dir(certificate.CertFile))["/tls.crt"], string(certificate.CA)
		return []string{"render", "manifests", "--target", "kubernetes", "--tls-cert", writeTemp(t, "chain.pem", own+ca)}, own, ca
	}
	oldFlags, oldOwn, _ := issue()
	newFlags, _, newCA := issue()
	after := func(previous string) result {
		return run(t, append(newFlags, "--previous", writeTemp(t, "previous.yaml", previous))...)
	}
	assertTrusts := func(bundle string, got result) {
		t.Helper()
		require.Zero(t, got.status, got.stderr)
		assert.NotContains(t, got.stderr, "add --previous")
		assert.Equal(t, strings.Count(got.stdout, "clientConfig:"), strings.Count(got.stdout, "caBundle: "+base64.StdEncoding.EncodeToString([]byte(bundle))+"\n"))
	}
	pod := func(certificate string) string {
		return fmt.Sprintf("---\n{apiVersion: v1, kind: Pod, metadata: {annotations: {%s: %q}}}\n", manifests.CertificateAnnotation, certificate)
	}

	first := run(t, oldFlags...)
	assert.Contains(t, first.stderr, "add --previous")
	second := after(first.stdout)
	assertTrusts(newCA+oldOwn, second)
	assertTrusts(newCA, after(second.stdout))
	assertTrusts(newCA+oldOwn, after(pod(oldOwn)+pod(oldOwn)))
	assertTrusts(newCA, after("{apiVersion: v1, kind: List, items: []}"))
	for want, previous := range map[string]string{"its certificate is unknown": pod(""), "expected PEM certificates": pod("none")} {
		got := after(previous)
		assert.Equal(t, cli.ExitCannotRun, got.status, want)
		assert.Contains(t, got.stderr, want)
	}
}

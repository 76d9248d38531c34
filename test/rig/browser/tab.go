package browser

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// patience is how long the browser has for each step.
const patience = 3 * time.Minute

// Params are those of a call of the DevTools protocol.
type Params map[string]any

// Tab is a browser's one tab. It is driven over pipes, so the browser listens on no port.
type Tab struct {
	// Requests are the URLs that pages have asked for, and Errors what their scripts threw or the browser refused them.
	Requests, Errors []string

	to, from  *os.File
	answers   *json.Decoder
	calls     int
	session   string
	downloads string
}

// Start opens an empty tab, which can reach only files and 127.0.0.1.
func Start(t testing.TB) *Tab {
	path, err := find(t.Context())
	require.NoError(t, err)
	args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--user-data-dir=" + t.TempDir(), "--remote-debugging-pipe"}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root without it.
	}
	in, to, err := os.Pipe()
	require.NoError(t, err)
	from, out, err := os.Pipe()
	require.NoError(t, err)
	tab := &Tab{to: to, from: from, answers: json.NewDecoder(unframed{from}), downloads: t.TempDir()}
	command := exec.Command(path, append(args, "about:blank")...) //nolint:noctx // It exits when its pipe closes, and takes its children along.
	// Its children share this output, so Wait returns only when they have stopped writing to the profile.
	command.ExtraFiles, command.Stderr, command.WaitDelay = []*os.File{in, out}, new(strings.Builder), patience
	require.NoError(t, command.Start())
	require.NoError(t, errors.Join(in.Close(), out.Close()))
	t.Cleanup(func() {
		if err := errors.Join(to.Close(), command.Wait(), from.Close()); err != nil {
			t.Logf("%s: %v\n%s", path, err, command.Stderr)
		}
	})
	Call[any](t, tab, "Browser.setDownloadBehavior", Params{"behavior": "allow", "downloadPath": tab.downloads})
	target := Call[struct{ TargetID string }](t, tab, "Target.createTarget", Params{"url": "about:blank"})
	tab.session = Call[struct{ SessionID string }](t, tab, "Target.attachToTarget", Params{"targetId": target.TargetID, "flatten": true}).SessionID
	for _, domain := range []string{"Runtime", "Log", "Network"} {
		Call[any](t, tab, domain+".enable", Params{})
	}
	return tab
}

// unframed turns the zero byte that ends each message into a space.
type unframed struct{ *os.File }

func (u unframed) Read(buffer []byte) (int, error) {
	n, err := u.File.Read(buffer)
	copy(buffer, strings.ReplaceAll(string(buffer[:n]), "\x00", " "))
	return n, err
}

// Call makes a call of the DevTools protocol, and waits for its result.
func Call[Result any](t testing.TB, tab *Tab, method string, params Params) (result Result) {
	t.Helper()
	tab.calls++
	request := Params{"id": tab.calls, "method": method, "params": params}
	if tab.session != "" {
		request["sessionId"] = tab.session
	}
	text, err := json.Marshal(request)
	require.NoError(t, err)
	_, err = tab.to.Write(append(text, 0))
	require.NoError(t, err)
	require.NoError(t, tab.from.SetReadDeadline(time.Now().Add(patience)))
	for {
		var message struct {
			ID                    int
			Method                string
			Params, Result, Error json.RawMessage
		}
		require.NoError(t, tab.answers.Decode(&message), method)
		switch {
		case message.ID == tab.calls:
			require.Empty(t, string(message.Error), method)
			require.NoError(t, json.Unmarshal(message.Result, &result))
			return result
		case message.Method == "Network.requestWillBeSent":
			var sent struct{ Request struct{ URL string } }
			require.NoError(t, json.Unmarshal(message.Params, &sent))
			tab.Requests = append(tab.Requests, sent.Request.URL)
		case message.Method == "Runtime.exceptionThrown", message.Method == "Log.entryAdded" && strings.Contains(string(message.Params), `"level":"error"`):
			tab.Errors = append(tab.Errors, string(message.Params))
		}
	}
}

// Eval gives the value of a JavaScript expression, and waits for it if it is a promise.
func Eval[Value any](t testing.TB, tab *Tab, expression string) Value {
	t.Helper()
	answer := Call[struct {
		Result           struct{ Value Value }
		ExceptionDetails json.RawMessage
	}](t, tab, "Runtime.evaluate", Params{"expression": expression, "awaitPromise": true, "returnByValue": true, "userGesture": true})
	require.Empty(t, string(answer.ExceptionDetails), expression)
	return answer.Result.Value
}

// Open loads a page afresh.
func (tab *Tab) Open(t testing.TB, url string) {
	t.Helper()
	for _, step := range []string{"about:blank", url} {
		require.Empty(t, Call[struct{ ErrorText string }](t, tab, "Page.navigate", Params{"url": step}).ErrorText)
		Eval[any](t, tab, `document.readyState === "complete" || new Promise(done => addEventListener("load", () => done()))`)
	}
}

// Resize sets the size of the window.
func (tab *Tab) Resize(t testing.TB, width, height int) {
	Call[any](t, tab, "Emulation.setDeviceMetricsOverride", Params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false})
}

// Emulate sets the medium, "screen" or "print", and the theme that the reader prefers.
func (tab *Tab) Emulate(t testing.TB, medium, theme string) {
	Call[any](t, tab, "Emulation.setEmulatedMedia", Params{"media": medium, "features": []Params{{"name": "prefers-color-scheme", "value": theme}}})
}

// Downloaded waits for a download, and takes it out of the folder.
func (tab *Tab) Downloaded(t testing.TB, name string) (content []byte) {
	path := filepath.Join(tab.downloads, name)
	require.Eventually(t, func() bool {
		content, _ = os.ReadFile(path) // It is missing or empty until it is whole.
		return len(content) > 0
	}, patience, 20*time.Millisecond, fmt.Sprint("no download named ", name))
	require.NoError(t, os.Remove(path))
	return content
}

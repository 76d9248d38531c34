package serve

import (
	"io"
	"net"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// pipes is a listener of in-memory connections, which can claim any address.
type pipes struct {
	net.Listener
	next net.Conn
}

func (p *pipes) Accept() (net.Conn, error) { return p.next, nil }

type pipeFrom struct {
	net.Conn
	address string
}

func (p pipeFrom) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.ParseIP(p.address)} }

func TestAFloodCostsOnlyItsOwnAddressItsConnections(t *testing.T) {
	const apiServer, flood, room = "192.0.2.1", "192.0.2.2", 10
	source, evicted := &pipes{}, 0
	l := &connections{Listener: source, budget: room * connectionCost, evicted: func() { evicted++ }}
	var accepted []net.Conn
	connect := func(address string) (isOpen func() bool) {
		client, server := net.Pipe()
		source.next = pipeFrom{server, address}
		c, err := l.Accept()
		require.NoError(t, err)
		accepted = append(accepted, c)
		return func() bool { return client.SetDeadline(time.Time{}) != io.ErrClosedPipe } //nolint:errorlint // A pipe returns it as it is.
	}
	idle, first := connect(apiServer), connect(flood)
	var last func() bool
	for range 100 {
		last = connect(flood)
	}
	fresh := connect(apiServer)
	assert.Equal(t, []bool{true, true, true, false}, []bool{idle(), fresh(), last(), first()})
	assert.Equal(t, len(accepted)-room, evicted)

	for _, c := range accepted {
		require.NoError(t, c.Close())
	}
	assert.Zero(t, l.total)
	assert.Empty(t, l.byAddress)
}

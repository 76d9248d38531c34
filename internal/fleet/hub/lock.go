package hub

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/ptr"
)

// Place is where a fleet's rollouts keep their Lease and their ConfigMap.
type Place struct{ Namespace, Fleet string }

func (p Place) name() string { return p.Fleet + "-rollout" }
func (p Place) leases() string {
	return "/apis/coordination.k8s.io/v1/namespaces/" + p.Namespace + "/leases"
}

// ErrLocked means that another run holds the lock, or has taken it over.
var ErrLocked = errors.New("another rollout holds the lock")

// Lock is the right to change a fleet's sets and state.
type Lock struct {
	hub    *Hub
	place  Place
	holder string
	stop   context.CancelFunc

	renewing sync.Mutex
}

// Lock takes the fleet's Lease. If another run holds it, Lock calls waiting and watches the Lease. A renewal
// means that the run is alive, and a full term without one that it is dead. This needs no synchronised clocks.
func (h *Hub) Lock(ctx context.Context, place Place, term time.Duration, waiting func(holder string)) (*Lock, error) {
	host, _ := os.Hostname() // It is only a hint for people.
	l := &Lock{hub: h, place: place, holder: fmt.Sprintf("%s/%d/%.8s", host, os.Getpid(), rand.Text())}
	lease, err := l.lease(ctx)
	if err == nil {
		waiting(holderOf(lease))
		err = l.awaitExpiry(ctx, lease)
	}
	if apierrors.IsNotFound(err) {
		lease, err = &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Name: place.name()}}, nil
	}
	if err == nil {
		lease.Spec = coordinationv1.LeaseSpec{HolderIdentity: &l.holder, LeaseDurationSeconds: new(int32(max(term/time.Second, 1))), AcquireTime: new(metav1.NowMicro())}
		_, err = put(ctx, h, place.leases(), lease)
	}
	if apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) {
		err = ErrLocked
	}
	if err != nil {
		return nil, fmt.Errorf("the Lease %s/%s: %w", place.Namespace, place.name(), err)
	}
	renewals, stop := context.WithCancel(ctx)
	l.stop = stop
	// Errors can be ignored here: every write renews the lock first, and stops if that fails.
	go wait.UntilWithContext(renewals, func(ctx context.Context) { _ = l.Renew(ctx) }, term/5)
	return l, nil
}

func holderOf(lease *coordinationv1.Lease) string { return ptr.Deref(lease.Spec.HolderIdentity, "") }

func (l *Lock) lease(ctx context.Context) (*coordinationv1.Lease, error) {
	return get[*coordinationv1.Lease](ctx, l.hub, l.place.leases(), l.place.name())
}

func (l *Lock) awaitExpiry(ctx context.Context, held *coordinationv1.Lease) error {
	term, start := time.Duration(ptr.Deref(held.Spec.LeaseDurationSeconds, 0))*time.Second, time.Now()
	return wait.PollUntilContextCancel(ctx, 200*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		lease, err := l.lease(ctx)
		if err == nil && lease.ResourceVersion != held.ResourceVersion {
			err = fmt.Errorf("%w: %s", ErrLocked, holderOf(lease))
		}
		return time.Since(start) > term, err
	})
}

// Renew extends the lock, or fails with ErrLocked if another run has taken it, as after a long suspension.
func (l *Lock) Renew(ctx context.Context) error {
	l.renewing.Lock()
	defer l.renewing.Unlock()
	lease, err := l.lease(ctx)
	if err == nil && holderOf(lease) == l.holder {
		lease.Spec.RenewTime = new(metav1.NowMicro())
		_, err = put(ctx, l.hub, l.place.leases(), lease)
	} else if err == nil {
		return fmt.Errorf("%w: %s", ErrLocked, holderOf(lease))
	}
	if apierrors.IsNotFound(err) || apierrors.IsConflict(err) {
		return ErrLocked
	}
	return err
}

// Release lets the next run start at once. If it fails, that run waits for the Lease to expire.
func (l *Lock) Release(ctx context.Context) {
	l.renewing.Lock()
	defer l.renewing.Unlock()
	l.stop()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	if lease, err := l.lease(ctx); err == nil && holderOf(lease) == l.holder {
		_ = l.hub.remove(ctx, l.place.leases(), lease)
	}
}

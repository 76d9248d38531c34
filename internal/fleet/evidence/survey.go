// Package evidence asks all of a hub's clusters whether they are protected and what breaks a guardrail there, and
// gives one answer for the fleet. It writes nothing.
package evidence

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unique"

	"k8s.io/client-go/rest"
	"k8s.io/utils/lru"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Options control a run.
type Options struct {
	Place hub.Place
	// Local is the configuration that the command was given. It never decides what a cluster should have.
	Local *config.Fleet
	// Verify and Audit say what to ask each cluster. Rollout adds the hub's own status.
	Verify, Audit, Rollout bool
	// Guardrail narrows an audit to one.
	Guardrail string
	// Preview audits by the guardrails that Local would give each cluster.
	Preview bool
	// Earlier, if not nil, is a report to compare with.
	Earlier *Report

	// StopAtDrift leaves a cluster unprobed if its objects differ, and keeps the differences in Cluster.Drift.
	StopAtDrift bool
	// Before, if set, acts on each cluster before it is verified. Its error counts against the cluster.
	Before func(context.Context, Visit) error

	Choice inventory.Choice
	Limits hub.Limits
	// OrganisationLabel is the ClusterDeployment label that names a cluster's owner.
	OrganisationLabel string
	// Progress is called after each cluster, from one goroutine at a time.
	Progress func(done, total int)
}

type survey struct {
	Options
	hubs hub.Hubs
	// rings are in the order of a rollout.
	rings      []string
	exceptions []exception.Listed
	// Clusters with the same sets are visited together, so a few of each are enough for any number of clusters.
	deliveries     recent[func() (*delivery, error)]
	configurations recent[*config.Fleet]

	mu           sync.Mutex
	notes        []string
	notAuditable map[string]string
	done, total  int
}

const remembered = 8

// recent remembers the latest few results of slow work.
type recent[Value any] struct{ cache *lru.Cache }

func (r recent[Value]) get(key string, work func() Value) Value {
	entry, found := r.cache.Get(key)
	if !found {
		entry = sync.OnceValue(work)
		r.cache.Add(key, entry)
	}
	return entry.(func() Value)()
}

// Gather visits each cluster of the fleet, and keeps only a summary of it. If there is none to visit, the error
// comes with a report that has no clusters. If only some hubs answer, the report names the others.
func Gather(ctx context.Context, hubs hub.Hubs, options Options) (*Report, error) {
	s := &survey{Options: options, hubs: hubs, notAuditable: map[string]string{}}
	s.deliveries.cache, s.configurations.cache = lru.New(remembered), lru.New(remembered)
	reading := s.read(ctx)
	report := &Report{Fleet: s.Place.Fleet, Time: time.Now().UTC().Truncate(time.Second), Unread: reading.Unread}
	for _, h := range hubs {
		report.hubs = append(report.hubs, h.Name)
	}
	members, err := s.members(reading)
	if len(members) == 0 {
		s.summarize(report, []*Cluster{})
		return report, cmp.Or(errors.Join(reading.Err(), err), fmt.Errorf("no chosen cluster has sets labelled %s=%s; `guardbee fleet rollout` puts them there, and --config gives the fleet's name", syncset.FleetLabel, s.Place.Fleet))
	}
	if s.Rollout {
		found, err := status.From(ctx, hubs, reading, status.Options{Place: s.Place, SkipServingCheck: true})
		if err != nil {
			return nil, err
		}
		found.Exceptions, report.Status = nil, &found // The report has its own list.
	}
	if outside := len(reading.Members()) - len(members); outside > 0 && s.Choice.IsEmpty() {
		s.note(fmt.Sprintf("Clusters on the hub that are outside the fleet, and were not asked: %d.", outside))
	}
	if members, err = s.withGuardrail(members); err != nil {
		return nil, err
	}
	report.Exceptions = concerning(s.exceptions, members)
	clusters := s.visitAll(ctx, members)
	if err := s.revisit(ctx, clusters); err != nil {
		return nil, err
	}
	s.summarize(report, clusters)
	return report, ctx.Err()
}

func (s *survey) read(ctx context.Context) hub.Reading {
	return hosted.List(ctx, s.hubs.Read(ctx), s.Place.Fleet)
}

// member is a cluster of the fleet. Clusters with the same class should have the same objects.
type member struct {
	status.Cluster
	class string
	// granted are the sets of the cluster's granted exceptions, and others all the hub's sets that are not the fleet's.
	granted, others predict.Sets
}

// members are the chosen clusters of the fleet, on the hubs that answered.
func (s *survey) members(reading hub.Reading) (members []member, err error) {
	if len(reading.Parts) == 0 {
		return nil, nil
	}
	clusters, err := s.Choice.Of(reading.Members())
	if err != nil {
		return nil, err
	}
	s.exceptions = exception.ListAll(reading, s.Place.Fleet)
	for _, part := range reading.Parts {
		own := syncset.Labelled(part.Sets, syncset.FleetLabel, s.Place.Fleet)
		s.rings = append(s.rings, status.Without(predict.RingOrder(own), s.rings)...)
		sets := syncset.IndexByName(part.Sets)
		isGranted := func(set syncset.Set) bool {
			return set.Labels[syncset.RoleLabel] == syncset.Exception && syncset.ExceptionOf(set, s.Place.Fleet) != ""
		}
		granted := predict.Parse(syncset.Filter(part.Sets, isGranted))
		others := predict.Parse(syncset.Filter(part.Sets, func(set syncset.Set) bool { return set.Labels[syncset.FleetLabel] != s.Place.Fleet }))
		part.Clusters = slices.DeleteFunc(slices.Clone(clusters), func(c inventory.Cluster) bool { return c.Hub != part.Hub.Name || c.Hosted != nil })
		part.Guests = slices.DeleteFunc(slices.Clone(clusters), func(c inventory.Cluster) bool { return c.Hub != part.Hub.Name || c.Hosted == nil })
		for _, cluster := range status.Of(part.Snapshot, s.Place.Fleet) {
			var class strings.Builder
			m := member{Cluster: cluster, granted: granted.For(cluster.Labels), others: others}
			if cluster.Hosted != nil {
				m.granted, m.others = nil, nil
				fmt.Fprintln(&class, cluster.Release.Digest)
			}
			for _, set := range slices.Concat(cluster.Sets, m.granted) {
				fmt.Fprintln(&class, cluster.Hub, set.Name, sets[set.Name].Generation)
			}
			if m.class = unique.Make(class.String()).Value(); cluster.Hosted != nil || cluster.Sets.InFleet() {
				members = append(members, m)
			}
		}
	}
	inFleet := map[string]bool{}
	for _, m := range members {
		inFleet[m.ID()] = true
	}
	for _, cluster := range clusters {
		if len(s.Choice.Names) > 0 && !inFleet[cluster.ID()] {
			return nil, fmt.Errorf("--cluster: %s is outside the fleet, so it has no guardrails", cluster.ID())
		}
	}
	slices.SortStableFunc(members, func(a, b member) int { return strings.Compare(a.class, b.class) })
	return members, nil
}

// concerning keeps the exceptions that cover one of the clusters.
func concerning(exceptions []exception.Listed, members []member) []exception.Listed {
	asked := map[string]bool{}
	for _, m := range members {
		asked[m.ID()] = true
	}
	return slices.DeleteFunc(slices.Clone(exceptions), func(e exception.Listed) bool {
		return !slices.ContainsFunc(e.Clusters, func(id string) bool { return asked[id] })
	})
}

func (s *survey) visitAll(ctx context.Context, members []member) []*Cluster {
	clusters, groups := make([]*Cluster, len(members)), grouper{}
	for i, m := range members {
		clusters[i] = &Cluster{ID: m.ID(), Hub: m.Hub, Hosted: m.Hosted != nil, Ring: m.Ring, Organisation: m.Labels[s.OrganisationLabel], Hive: m.State, class: m.class, group: groups.of(m)}
		clusters[i].Behind = len(m.Behind) > len(m.Failures) || m.Hosted != nil && (m.State == status.Pending || !m.Hosted.Installed.Unpacked)
	}
	relax(clusters, s.exceptions)
	s.total += len(members)
	hub.Each(ctx, len(members), s.Limits, func(ctx context.Context, i int) {
		s.visit(ctx, members[i], clusters[i])
		s.mu.Lock()
		defer s.mu.Unlock()
		s.done++
		s.Progress(s.done, s.total)
	})
	return clusters
}

// revisit asks again the clusters that failed while a rollout was changing them, since a large fleet takes minutes.
func (s *survey) revisit(ctx context.Context, clusters []*Cluster) error {
	doubtful := map[string]*Cluster{}
	for _, c := range clusters {
		if c.Protection == Unprotected || c.Protection == Inconclusive {
			doubtful[c.ID] = c
		}
	}
	if len(doubtful) == 0 {
		return nil
	}
	members, err := s.members(s.read(ctx))
	members = slices.DeleteFunc(members, func(m member) bool {
		was := doubtful[m.ID()]
		return was == nil || was.class == m.class && was.Hive == m.State
	})
	for _, now := range s.visitAll(ctx, members) {
		*doubtful[now.ID] = *now
	}
	return err
}

func (s *survey) visit(ctx context.Context, m member, c *Cluster) {
	giveUp := func(state State, why string) {
		if s.Verify && c.Protection == "" {
			c.setProtection(state, Problem{Detail: why, Remedy: remedies[state]})
		}
		if s.Audit && c.Audit == "" {
			c.setAudit(state, Problem{Detail: why})
		}
	}
	if m.State == status.Unreachable {
		giveUp(Unreachable, string(m.Skipped))
		return
	}
	if m.State == status.Paused && s.Verify {
		if c.setProtection(Paused, Problem{Detail: string(m.Skipped) + ", so Hive does not keep it as the hub says", Remedy: remedies[Paused]}); !s.Audit {
			return
		}
	}
	d, err := s.deliveries.get(m.class, func() func() (*delivery, error) {
		return sync.OnceValues(func() (*delivery, error) { return s.deliveryOf(m.Cluster, m.granted) })
	})()
	if err != nil {
		giveUp(Inconclusive, err.Error())
		return
	}
	err = s.hubs.Visit(ctx, m.Cluster.Cluster, func(access *rest.Config) error {
		if s.Verify && c.Protection == "" {
			if err := s.verify(ctx, Visit{m.Cluster, access, s, m, d}, c); err != nil {
				return err
			}
		}
		if s.Audit {
			return s.audit(ctx, access, m, d, c)
		}
		return nil
	})
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		giveUp(Unreachable, fmt.Sprintf("timed out after %s", s.Limits.Timeout))
	} else if err != nil {
		giveUp(Unreachable, status.GeneralizeWhole(err.Error(), m.Cluster.Cluster))
	}
}

func (s *survey) note(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.notes, text) {
		s.notes = append(s.notes, text)
	}
}

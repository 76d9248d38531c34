// The report's JSON, joined by cluster, and the filters on it. Users' names are keys of Maps only, never of objects.
const report = JSON.parse(document.getElementById("report").textContent);
const none = "(none)";
const states = ["unprotected", "relaxed", "inconclusive", "unreachable", "paused", "protected"];
const modes = ["deny", "mutate", "warn", "audit", "warn by exception", "off by exception"];
const about = new Map(Object.entries(report.guardrails ?? {}));
const notAuditable = new Map(Object.entries(report.audit.notAuditable ?? {}));
const onlyMutates = name => about.get(name).mutates && !about.get(name).messages;
const profiles = report.profiles.map(profile => new Map(Object.entries(profile.guardrails)
  .map(([name, mode]) => [name, mode === "deny" && onlyMutates(name) ? "mutate" : mode])));

const clusters = report.clusters.map(c => ({
  ...c,
  ring: c.ring || none,
  organisation: c.organisation || none,
  kind: c.hosted ? "hosted" : "classic",
  // "Unreachable" and "paused" each mean one thing on the page: what this run found.
  sync: ["paused", "unreachable"].includes(c.hive) ? "skipped" : c.hive,
  audited: ["audited", "incomplete"].includes(c.audit),
  findings: c.findings ?? [],
  relaxed: c.relaxed ?? [],
  problems: [], exceptions: [], changes: [],
}));
const clusterByID = new Map(clusters.map(c => [c.id, c]));

// attach gives each item a key for links, and lists it in its clusters.
function attach(field, items) {
  items.forEach((item, i) => {
    item.key = item.id ?? String(i + 1);
    for (const id of item.clusters) clusterByID.get(id)?.[field].push(item);
  });
  return items;
}

const problems = attach("problems", [
  ...report.verification.groups.toSorted((a, b) => states.indexOf(a.state) - states.indexOf(b.state)),
  ...(report.status.groups ?? []).filter(group => group.state === "failed").map(group => ({
    state: "sync failed", clusters: group.clusters,
    problems: [{detail: [group.set, group.resource, group.reason].filter(Boolean).join(": "), remedy: "See `guardbee fleet status`."}],
  })),
  // A cluster that answered nothing is listed once.
  ...report.audit.groups.map(group => ({
    ...group, state: group.state === "incomplete" ? "partly audited" : "not audited",
    clusters: group.clusters.filter(id => clusterByID.get(id).protection !== group.state),
  })).filter(group => group.clusters.length),
]);
const exceptions = attach("exceptions", (report.exceptions ?? []).toSorted((a, b) => a.expired - b.expired)
  .map(e => ({...e, clusters: (e.clusters ?? []).filter(id => clusterByID.has(id))})));
const changes = attach("changes", report.changes?.list ?? []);

// modeOn is what a guardrail does on a cluster, exceptions included. It is undefined if the cluster does not get it.
function modeOn(c, name) {
  const given = profiles[c.profile].get(name), relaxed = c.relaxed.filter(r => r.guardrail === name);
  if (!given || !relaxed.length) return given;
  return relaxed.some(r => r.mode === "off") ? "off by exception" : "warn by exception";
}

const warnsOn = (c, name) => ["warn", "audit"].includes(modeOn(c, name));
const affects = finding => finding.objects > 0 || finding.warnings?.count > 0;
const concerns = (item, name) => !name || item.guardrail === name;
const findingsOn = (c, name) => c.findings.filter(finding => concerns(finding, name));
const fails = (c, name) => c.problems.some(group => group.state === "unprotected" && group.problems.some(p => concerns(p, name)));
const unknownOn = (c, name) => !c.audited || findingsOn(c, name).some(finding => finding.warnings?.missing) ||
  c.problems.some(group => group.state === "partly audited" && group.problems.some(p => p.guardrail && concerns(p, name)));
const results = new Map([["failing", fails], ["violated", (c, name) => findingsOn(c, name).some(affects)], ["unknown", unknownOn]]);

// impact adds up what the audit found on some clusters, for one guardrail or for all.
function impact(some, name) {
  const total = {clusters: 0, organisations: new Set(), objects: 0, warnings: null, since: "", unknown: 0, audited: 0, uncounted: false};
  for (const c of some) {
    const findings = findingsOn(c, name);
    total.audited += c.audited;
    total.unknown += unknownOn(c, name);
    total.uncounted ||= !c.audited && (!name || warnsOn(c, name));
    if (findings.some(affects)) {
      total.clusters++;
      if (c.organisation !== none) total.organisations.add(c.organisation);
    }
    for (const {objects, warnings} of findings) {
      total.objects += objects;
      total.uncounted ||= Boolean(warnings?.missing);
      if (warnings?.count == null) continue;
      total.warnings += warnings.count;
      if (warnings.since > total.since) total.since = warnings.since;
    }
  }
  return total;
}

// Each filter is a parameter of the address, and matches exactly. One with values is a menu, and one with
// suggestions a text box. The others are set only by links.
const distinct = field => [...new Set(clusters.map(c => c[field]).filter(Boolean))].sort();
const byField = (label, field, offer = "values") => ({label, [offer]: distinct(field), test: (c, value) => c[field] === value});
const byLink = (label, field) => ({label, test: (c, key) => c[field].some(item => item.key === key)});
const filters = Object.entries({
  guardrail: {label: "Guardrail", values: [...about.keys()].sort(), test: (c, name) => profiles[c.profile].has(name) || fails(c, name)},
  state: {...byField("State", "protection"), values: states},
  result: {label: "Result", values: [...results.keys()], test: (c, result, name) => results.get(result)?.(c, name)},
  ring: byField("Ring", "ring"),
  hub: byField("Hub", "hub"),
  kind: byField("Kind", "kind"),
  sync: byField("Sync", "sync"),
  org: byField("Organisation", "organisation", "suggestions"),
  cluster: {label: "Cluster", suggestions: distinct("id"), test: (c, value) => c.id === value || c.id.split("/").includes(value)},
  mode: {label: "Mode", test: (c, mode, name) => mode === "warn or audit" ? warnsOn(c, name) : modeOn(c, name) === mode},
  problem: byLink("Problem", "problems"),
  exception: byLink("Exception", "exceptions"),
  change: byLink("Change", "changes"),
});

// choose applies the address's filters.
function choose(address) {
  const guardrail = address.get("guardrail"), active = filters.filter(([key]) => address.get(key));
  const chosen = clusters.filter(c => active.every(([key, filter]) => filter.test(c, address.get(key), guardrail)));
  const ids = new Set(chosen.map(c => c.id));
  // narrow keeps the items that concern the guardrail and a chosen cluster.
  const narrow = (items, key, isAbout = concerns) => items
    .filter(item => isAbout(item, guardrail) && [null, item.key].includes(address.get(key)))
    .map(item => ({...item, clusters: active.length ? item.clusters.filter(id => ids.has(id)) : item.clusters}))
    .filter(item => item.clusters.length || !active.length);
  return {
    guardrail, active, clusters: chosen,
    problems: narrow(problems, "problem", (group, name) => group.problems.some(p => !p.guardrail || concerns(p, name))),
    exceptions: narrow(exceptions, "exception"),
    changes: narrow(changes, "change"),
  };
}

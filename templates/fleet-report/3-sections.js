
// The page's sections. Each takes what the filters chose.
const clusterLink = id => clusterByID.has(id) ? link(whole(id), {view: "overview", cluster: id}) : whole(id);
const guardrailLink = name => link(whole(name), {view: "overview", guardrail: name, mode: ""});
const guardrailColumn = {title: "Guardrail", value: row => row.guardrail, show: row => row.guardrail && guardrailLink(row.guardrail)};
const clusterColumn = {title: "Cluster", value: row => row.c.id, show: ({c}) => [clusterLink(c.id), c.hosted && [" ", badge("hosted")]]};
const ownerColumn = {title: "Organisation", value: row => row.c.organisation, show: row => link(whole(row.c.organisation), {view: "clusters", org: row.c.organisation})};
const countColumn = (title, value, target) => ({title, style: "number", value, show: row => countLink(value(row), target(row))});
const worstFirst = (a, b) => b.total.objects - a.total.objects || b.total.warnings - a.total.warnings;

// clustersColumns name an item's clusters if they are few, and otherwise link to them. Paper has no links, so it gets more names.
const clustersColumns = key => [
  {title: "Clusters", value: item => item.clusters.length, show({clusters: ids, key: value}) {
    if (ids.length <= 3 || !clusterByID.has(ids[0])) return lines(ids.map(clusterLink));
    return [link(count(ids.length, "cluster"), {view: "clusters", [key]: value}, "a.all.name"),
      el("div.printed", lines([...ids.slice(0, 10).map(whole), ids.length > 10 && `and ${number(ids.length - 10)} more`]))];
  }},
  {title: "Cluster names", style: "csv", value: item => item.clusters.join(" ")},
];

function warned({warnings, uncounted}, format = n => n) {
  if (uncounted) return warnings ? `${format(warnings)} or more` : "unknown";
  return warnings === null ? null : format(warnings);
}

const impactColumns = [
  {title: "Objects", style: "number", order: row => row.total.objects, value: row => notAuditable.has(row.guardrail) ? null : row.total.audited ? row.total.objects : "unknown"},
  {title: "Warnings", style: "number", order: row => row.total.warnings ?? -1, value: row => warned(row.total), show: row => warned(row.total, number)},
];

function modesColumn(title, clustersOf, target = {}) {
  const tally = row => [...Map.groupBy(clustersOf(row), c => modeOn(c, row.guardrail))].filter(([mode]) => mode)
    .sort(([a], [b]) => modes.indexOf(a) - modes.indexOf(b));
  return {title, value: row => tally(row).map(([mode, some]) => `${mode}: ${some.length}`).join(", "),
    show: row => lines(tally(row).map(([mode, some]) => link([badge(mode), " ", number(some.length)], {view: "clusters", guardrail: row.guardrail, mode, ...target})))};
}

function tiles(chosen) {
  const by = Map.groupBy(chosen.clusters, c => c.protection);
  return el("div.tiles", ["protected", ...states.slice(0, -1)].map(state =>
    link([el("b", number(by.get(state)?.length ?? 0)), state], {view: "clusters", state}, "a.tile." + (by.has(state) ? state : "zero"))));
}

function ringsTable(chosen) {
  const known = report.status.rings, place = ring => known.findIndex(r => r.ring === ring);
  const rows = [...Map.groupBy(chosen.clusters, c => c.ring)].map(([ring, some]) => ({ring, some})).sort((a, b) => place(a.ring) - place(b.ring));
  const having = (row, field, value) => row.some.filter(c => c[field] === value).length;
  const release = row => known[place(row.ring)]?.release;
  const syncs = row => ["current", "pending", "failed", "skipped"].map(sync => [sync, having(row, "sync", sync)]).filter(([, n]) => n);
  return table("rings", "Rings", [
    {title: "Ring", value: row => row.ring, show: row => link(whole(row.ring), {view: "clusters", ring: row.ring})},
    {title: "Release", value: row => release(row)?.tags?.join(", ") ?? release(row)?.id ?? "", show: row => whole(release(row)?.tags?.join(", ") ?? release(row)?.id ?? "")},
    {title: "Sync", style: "list", value: row => syncs(row).map(([sync, n]) => `${n} ${sync}`).join(", "),
      show: row => syncs(row).map(([sync, n]) => link(`${number(n)} ${sync}`, {view: "clusters", ring: row.ring, sync}, "a.name." + sync))},
    ...["protected", ...states.slice(0, -1)].filter(state => rows.some(row => having(row, "protection", state))).map(state =>
      countColumn(state[0].toUpperCase() + state.slice(1), row => having(row, "protection", state), row => ({view: "clusters", ring: row.ring, state}))),
  ], rows, {note: "Sync is the hub's own view of what it has delivered. It skips clusters that are paused or that it cannot reach."});
}

function problemsTable(chosen, limit) {
  const cause = p => (p.guardrail ? `${p.guardrail}${p.form ? ` (${p.form})` : ""}: ` : "") + p.detail;
  const causes = group => group.problems.filter(p => !p.guardrail || concerns(p, chosen.guardrail));
  const showCause = p => [p.guardrail && [guardrailLink(p.guardrail), p.form ? ` (${p.form}): ` : ": "], p.detail];
  // A command names its clusters if they are few, and a shell would take their names as they are.
  const remedies = ({clusters: ids, ...group}) => [...new Set(causes(group).map(p => p.remedy).filter(Boolean))].map(remedy =>
    ids.length <= 3 && ids.every(id => /^\w[\w./:@-]*$/.test(id)) ? remedy.replace("fleet repair`", `fleet repair --cluster ${ids.join(",")}\``) : remedy);
  return table("problems", "Problems", [
    {title: "State", value: group => group.state, order: group => Number(group.key), show: group => badge(group.state)},
    ...clustersColumns("problem"),
    {title: "Cause", style: "prose", value: group => causes(group).map(cause).join("\n"), show: group => {
      const all = lines(causes(group).map(showCause));
      return [all.slice(0, 3), all.length > 3 && el("details", [el("summary", `and ${all.length - 3} more`), all.slice(3)])];
    }},
    {title: "Remedy", style: "prose", value: group => remedies(group).join("\n"), show: group => lines(remedies(group).map(withCode))},
  ], chosen.problems, {limit});
}

function guardrailRows(chosen) {
  return [...about.keys()].filter(name => !chosen.guardrail || name === chosen.guardrail).sort().map(guardrail => {
    const some = chosen.clusters.filter(c => profiles[c.profile].has(guardrail));
    return {guardrail, some, total: impact(some, guardrail), failing: some.filter(c => fails(c, guardrail)).length,
      relaxed: some.filter(c => c.relaxed.some(r => r.guardrail === guardrail)).length};
  }).filter(row => row.some.length).sort((a, b) => b.failing - a.failing || b.relaxed - a.relaxed || worstFirst(a, b));
}

const guardrailsTable = (title, rows, limit) => table("guardrails", title, [
  guardrailColumn,
  {title: "Description", style: "csv", value: row => about.get(row.guardrail).description},
  modesColumn("Mode", row => row.some),
  countColumn("Failing on", row => row.failing, row => ({view: "problems", guardrail: row.guardrail, result: "failing"})),
  countColumn("Violated on", row => row.total.clusters, row => ({view: "clusters", guardrail: row.guardrail, result: "violated"})),
  countColumn("Organisations", row => row.total.organisations.size, row => ({view: "organisations", guardrail: row.guardrail, result: "violated"})),
  ...impactColumns,
], rows, {limit, note: "A guardrail is failing on a cluster where it did not pass verification, and violated where objects break it or it has warned."});

function grid(chosen, rows) {
  const rings = [...new Set([...report.status.rings.map(r => r.ring), ...distinct("ring")])].filter(ring => chosen.clusters.some(c => c.ring === ring));
  return rings.length > 1 && table("modes", "Modes by ring", [guardrailColumn,
    ...rings.map(ring => modesColumn(ring, row => row.some.filter(c => c.ring === ring), {ring}))], rows);
}

function clustersTable({clusters: some, guardrail}) {
  const rows = some.map(c => ({c, total: impact([c], guardrail)}));
  const troubled = c => [...new Set([...c.problems.filter(group => group.state === "unprotected").flatMap(group => group.problems), ...c.relaxed].map(p => p.guardrail).filter(Boolean))];
  const field = (title, name) => ({title, value: row => row.c[name] ?? "", show: row => whole(row.c[name] ?? "")});
  const urgency = row => states.indexOf(row.c.protection);
  return table("clusters", "Clusters", [
    clusterColumn,
    {title: "State", value: row => row.c.protection, order: urgency, show: ({c}) => [badge(c.protection),
      el("small", troubled(c).length > 2 ? link(count(troubled(c).length, "guardrail"), {view: "overview", cluster: c.id}) : lines(troubled(c).map(guardrailLink)))]},
    {title: "Failing or relaxed", style: "csv", value: row => troubled(row.c).join(" ")},
    guardrail && {title: "Mode", value: row => modeOn(row.c, guardrail) ?? "absent", show: row => badge(modeOn(row.c, guardrail) ?? "absent")},
    ownerColumn, field("Ring", "ring"), field("Sync", "sync"),
    {...field("Hub", "hub"), style: "csv"}, {...field("Kind", "kind"), style: "csv"},
    ...impactColumns,
  ], rows.sort((a, b) => urgency(a) - urgency(b) || worstFirst(a, b)), {empty: "No cluster matches the filters."});
}

function organisationsTable({clusters: all, guardrail}, {title = "Organisations", keep = () => true, limit} = {}) {
  const rows = [...Map.groupBy(all, c => c.organisation)].map(([org, some]) => ({org, some, c: some[0], total: impact(some, guardrail)}));
  return table("organisations", title, [
    ownerColumn,
    countColumn("Clusters", row => row.some.length, ({org}) => ({view: "clusters", org})),
    !guardrail && countColumn("Unprotected", row => row.some.filter(c => c.protection === "unprotected").length, ({org}) => ({view: "clusters", org, state: "unprotected"})),
    countColumn("Violated on", row => row.total.clusters, ({org}) => ({view: "violations", org})),
    ...impactColumns,
  ], rows.filter(keep).sort(worstFirst), {limit});
}

function violationsTable({clusters: some, guardrail}, limit) {
  const rows = some.flatMap(c => findingsOn(c, guardrail).filter(affects).map(finding =>
    ({c, guardrail: finding.guardrail, names: finding.examples ?? [], total: impact([c], finding.guardrail)})));
  const unnamed = row => row.total.objects - row.names.length;
  const showNames = row => {
    const all = lines([...row.names, ...unnamed(row) > 0 ? [el("span.faint", withCode(`and ${number(unnamed(row))} that only \`guardbee audit\` on the cluster names`))] : []]);
    return [all.slice(0, 2), all.length > 2 && el("details", [el("summary", `and ${number(row.total.objects - 2)} more`), all.slice(2)])];
  };
  return table("violations", "Violations", [
    clusterColumn, ownerColumn, {...guardrailColumn, style: guardrail ? "csv" : "word"}, ...impactColumns,
    {title: "Warnings counted since", style: "csv", value: row => row.total.since},
    {title: "Which objects", style: "prose", show: showNames, value: row => [...row.names, ...unnamed(row) > 0 ? [`and ${unnamed(row)} more`] : []].join("\n")},
  ], rows.sort(worstFirst), {limit, empty: "None was found on the clusters that were audited."});
}

const exceptionsTable = (title, rows, limit) => table("exceptions", title, [
  {title: "ID", value: e => e.id, show: e => link(whole(e.id), {view: "clusters", exception: e.id})},
  guardrailColumn,
  {title: "Effect", style: "phrase", value: e => e.effect},
  ...clustersColumns("exception"),
  {title: "Ends", value: e => e.until, show: e => lines([when(e.until).split(/ (.*)/, 2).map(part => [el("span.name", part), " "]), ...e.expired ? [badge("ended")] : []])},
  {title: "Ended", style: "csv", value: e => e.expired},
  {title: "Reason", style: "prose", value: e => e.reason, show: e => [e.reason, el("div.faint", e.declared ? "In the configuration" : e.grantedBy && `Granted by ${e.grantedBy}`)]},
  {title: "Granted by", style: "csv", value: e => e.grantedBy},
], rows, {limit});

const changesTable = (chosen, limit) => table("changes", ["Changes since ", whole(when(report.changes.since))], [
  {title: "Trend", value: change => change.trend, show: change => badge(change.trend)},
  guardrailColumn,
  {title: "What changed", style: "prose", value: change => change.what},
  ...clustersColumns("change"),
], chosen.changes, {limit, note: report.changes.scope && `The earlier report had only the clusters chosen by ${report.changes.scope}.`});

// guardrailCard says what a guardrail is for, and whom it would break if it denied everywhere.
function guardrailCard({clusters: all, guardrail}) {
  const {description, messages = [], mutates} = about.get(guardrail);
  const lenient = all.filter(c => warnsOn(c, guardrail)), total = impact(lenient, guardrail);
  const target = (view, result = "violated") => ({view, result, ...lenient.length < all.length && {mode: "warn or audit"}});
  return el("section.card", [
    el("h2", [whole(guardrail), " ", mutates && badge("mutate")]),
    el("p", description ?? el("span.faint", withCode("The hub has no description of it. Make the report with `--config` to see one."))),
    messages.length > 0 && el("details", [el("summary", "What customers are told to do"), el("ul", messages.map(message => el("li", message)))], {open: messages.length <= 3}),
    notAuditable.has(guardrail) && el("p.faint", `No stored object can break it: ${notAuditable.get(guardrail)}.`),
    lenient.length > 0 && !onlyMutates(guardrail) && el("p.promotion", [
      `Promoting it to deny on ${count(lenient.length, "cluster")} would affect `,
      link(count(total.clusters, "cluster"), target("clusters")), " of ", link(count(total.organisations.size, "organisation"), target("organisations")),
      ", with ", link(count(total.objects, "object"), target("violations")), ". ",
      total.warnings !== null && `Warnings: ${warned(total, number)}, counted since ${when(total.since)} or earlier. `,
      total.unknown > 0 && ["It may affect more: ", link(count(total.unknown, "cluster"), target("problems", "unknown")), " could not be read in full."],
    ]),
  ]);
}

const clusterCard = c => el("section.card", [
  el("h2", [whole(c.id), " ", badge(c.protection)]),
  el("dl", Object.entries({Organisation: ownerColumn.show({c}), Ring: c.ring, Hub: c.hub, Kind: c.kind, Sync: c.sync, Audit: c.audit,
    "Enforced by": report.profiles[c.profile].policies ? "policies and webhooks" : "webhooks"})
    .map(([term, value]) => value && el("div", [el("dt", term), el("dd", value)]))),
]);


// The views, the filter bar, and drawing the page from its address.
function overview(chosen) {
  const rows = guardrailRows(chosen), one = chosen.clusters.length === 1, active = chosen.exceptions.filter(e => !e.expired);
  return [
    one ? clusterCard(chosen.clusters[0]) : !chosen.guardrail && tiles(chosen),
    chosen.guardrail && !one && organisationsTable(chosen, {title: "Organisations that violate it", keep: row => row.total.clusters, limit: 10}),
    problemsTable(chosen, 5),
    report.changes && changesTable(chosen, 5),
    one || chosen.guardrail ? [violationsTable(chosen, 10), guardrailsTable("Guardrails", rows), grid(chosen, rows)] : [
      guardrailsTable("Guardrails that need attention", rows.filter(row => row.failing || row.relaxed || row.total.clusters), 10),
      ringsTable(chosen)],
    exceptionsTable("Exceptions in force", active, 5),
  ];
}

function guardrails(chosen) {
  const rows = guardrailRows(chosen);
  return [guardrailsTable("Guardrails", rows), grid(chosen, rows)];
}

// The clusters of a problem, an exception or a change come under what they share.
function clustersView(chosen) {
  const by = key => address().get(key);
  return [by("problem") && problemsTable(chosen), by("exception") && exceptionsTable("Exceptions", chosen.exceptions),
    by("change") && report.changes && changesTable(chosen), clustersTable(chosen)];
}

const views = new Map(Object.entries({
  overview,
  problems: problemsTable,
  guardrails,
  clusters: clustersView,
  organisations: organisationsTable,
  violations: violationsTable,
  exceptions: chosen => exceptionsTable("Exceptions", chosen.exceptions),
  ...report.changes && {changes: changesTable},
}));

function alerts() {
  const relaxed = [...new Set(clusters.flatMap(c => c.relaxed.map(r => r.guardrail)))].sort();
  const toExceptions = guardrail => el("a.name", guardrail, {href: "#" + new URLSearchParams({view: "exceptions", guardrail})});
  const rollouts = (report.status.hubs ?? [report.status.rollout]).flatMap(({hub, unfinished, target, passed, halted, unknown}) => [
    unfinished && `A rollout towards ${target || "another release"} is unfinished. Rings passed: ${passed?.join(", ") || "none"}.`,
    halted && `The last rollout: ${halted}`,
    unknown && `The state of rollouts is unknown: ${unknown}`,
  ].filter(Boolean).map(text => hub ? `${hub}: ${text}` : text));
  return [
    relaxed.length > 0 && el("p.alert", ["Exceptions switch off or soften ", relaxed.map((name, i) => [i > 0 && ", ", toExceptions(name)]),
      ` on ${count(clusters.filter(c => c.relaxed.length).length, "cluster")}.`]),
    rollouts.map(text => el("p.alert", text)),
    (report.status.problems ?? []).map(text => el("p.alert", withCode("`guardbee fleet status` finds a problem: " + text + "."))),
    (report.notes ?? []).map(note => el("p.faint", withCode(note))),
  ];
}

// The controls are made once, so that one keeps its focus when it changes the page.
const controls = new Map();
function control([key, {label, values, suggestions}]) {
  if (!((values ?? suggestions)?.length > 1)) return null;
  const options = (values ?? suggestions).map(value => new Option(value, value));
  const input = values ? el("select", [new Option("All", ""), options]) : el("input", [], {type: "search", placeholder: "Exact name"});
  Object.assign(input, {name: key, autocomplete: "off"});
  input.onchange = input.onsearch = () => { location.hash = href({[key]: input.value.trim(), ...key === "guardrail" && {mode: ""}}); };
  if (suggestions) input.setAttribute("list", key + "-names");
  controls.set(key, input);
  return el("label", [label, input, suggestions && el("datalist", options, {id: key + "-names"})]);
}

function themeButton() {
  const root = document.documentElement;
  return el("button.theme", "Theme", {title: "Switch between light and dark", onclick() {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = dark ? "light" : "dark";
  }});
}

const tabs = el("nav"), main = document.querySelector("main");
const withoutOrder = hash => String(new URLSearchParams([...new URLSearchParams(hash)].filter(([key]) => !key.includes("."))));
let place;

function draw() {
  const now = address(), chosen = choose(now), view = views.has(now.get("view")) ? now.get("view") : "overview", focused = document.activeElement?.id;
  for (const [key, input] of controls) input.value = now.get(key) ?? "";
  tabs.replaceChildren(...[...views.keys()].map(name => el("a", name, {id: "tab-" + name, href: href({view: name}), ariaCurrent: name === view ? "page" : null})));
  main.replaceChildren(el("div", [
    chosen.active.length > 0 && el("p.chips", [
      el("b", `${number(chosen.clusters.length)} of ${count(clusters.length, "cluster")}`),
      chosen.active.map(([key, {label}]) => link(`${label}: ${now.get(key)}`, {[key]: "", ...key === "guardrail" && {mode: ""}}, "a.chip")),
      el("a.all", "Clear filters", {href: "#view=" + view}),
    ]),
    about.has(chosen.guardrail) && guardrailCard(chosen),
    views.get(view)(chosen),
  ]));
  if (focused) document.getElementById(focused)?.focus({preventScroll: true});
  // Sorting a table, or showing all of it, leaves the reader where they are.
  if (place !== withoutOrder(now) && tabs.getBoundingClientRect().top < 0) tabs.scrollIntoView();
  place = withoutOrder(now);
}

const headline = document.querySelector("h1");
headline.textContent = headline.textContent.replace(/\d+/g, digits => number(digits));
document.querySelector("header").prepend(themeButton());
document.querySelector("header").append(el("div", alerts()));
main.before(tabs, el("details.filters", [el("summary", "Filters"), el("div", filters.map(control))], {open: innerWidth > 760}));
addEventListener("hashchange", draw);
addEventListener("beforeprint", () => main.querySelectorAll("details").forEach(details => { details.open = true; }));
draw();

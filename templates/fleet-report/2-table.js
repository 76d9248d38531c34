
// Elements, links and tables. Text reaches the page only as text nodes, never as markup.
const address = () => new URLSearchParams(location.hash.slice(1));
const number = new Intl.NumberFormat("en").format;
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const when = time => time.slice(0, 16).replace("T", " ") + " UTC";
const alphabetical = new Intl.Collator("en", {numeric: true}).compare;

// el makes an element from "tag.class", its children and its properties. Children that are false or null are left out.
function el(name, children = [], properties = {}) {
  const [tag, ...classes] = name.split("."), element = Object.assign(document.createElement(tag), properties);
  if (classes.length) element.className = classes.join(" ");
  for (const child of [children].flat(Infinity)) if (child != null && child !== false) element.append(child);
  return element;
}

// href is the present address with some parameters changed. An empty value removes one.
function href(changed) {
  const next = address();
  for (const [key, value] of Object.entries(changed)) value ? next.set(key, value) : next.delete(key);
  return "#" + next;
}

const link = (children, changed, name = "a") => el(name, children, {href: href(changed)});
const countLink = (n, changed) => n ? link(number(n), changed) : el("span.faint", "0");
const badge = text => el("span.badge." + text.replaceAll(" ", "-"), text);
const lines = items => items.map(item => el("div", item));
const withCode = text => text.split("`").map((part, i) => i % 2 ? el("code", part) : part);

// whole lets a name break only after a slash. What comes before the last part of a long one is in small type.
function whole(name) {
  const parts = name.split(/(?<=\/)/).map(part => el("span.name", part));
  return name.length > 44 && parts.length > 1 ? [el("small", parts.slice(0, -1)), parts.at(-1)] : parts;
}

// A spreadsheet runs a cell that begins like a formula, even in quotes. An apostrophe makes it text.
function csvCell(value) {
  if (typeof value === "number") return value;
  return `"${String(value ?? "").replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r\n])/, "'").replaceAll('"', '""')}"`;
}

function download(name, columns, rows) {
  const table = [columns.map(column => column.title), ...rows.map(row => columns.map(column => column.value(row)))];
  const file = new Blob(["\ufeff", table.map(cells => cells.map(csvCell).join(",") + "\r\n").join("")], {type: "text/csv"});
  el("a", [], {href: URL.createObjectURL(file), download: `${report.fleet}-${name}-${report.time.slice(0, 10)}.csv`}).click();
}

function sorted(rows, column, descending) {
  const compare = (a, b) => typeof a === "number" ? a - b : alphabetical(a, b);
  return rows.map(row => [(column.order ?? column.value)(row) ?? "", row])
    .sort(([a], [b]) => descending ? compare(b, a) : compare(a, b)).map(([, row]) => row);
}

// table draws the first rows, and says if there are more. The address holds its order, and whether it shows all.
// A column has a title and a value(row), which is what CSV gets. It may have show(row), order(row) and a style.
function table(id, title, allColumns, rows, {limit = 100, note, empty = "None."} = {}) {
  const columns = allColumns.filter(Boolean), shown = columns.filter(column => column.style !== "csv");
  const order = address().get(id + ".sort") ?? "", descending = order.startsWith("-");
  const sortedBy = shown.find(column => column.title === order.replace(/^-/, ""));
  if (sortedBy) rows = sorted(rows, sortedBy, descending);
  const visible = address().has(id + ".all") ? rows : rows.slice(0, limit);
  const heading = column => {
    const down = column === sortedBy ? !descending : column.style === "number";
    return el("th." + (column.style ?? "word"), el("a", column.title, {id: `${id}.${column.title}`, href: href({[id + ".sort"]: (down ? "-" : "") + column.title})}),
      {scope: "col", ariaSort: column === sortedBy ? (descending ? "descending" : "ascending") : null});
  };
  const cell = (column, row) => {
    const content = (column.show ?? column.value)(row), td = el("td." + (column.style ?? "word"));
    td.dataset.title = column.title;
    if (content != null && content.length !== 0) td.append(el("div", typeof content === "number" ? number(content) : content));
    return td;
  };
  return el("section", [
    el("div.heading", [el("h2", [title, " ", el("span.faint", `(${number(rows.length)})`)]),
      rows.length > 0 && el("button", "Download CSV", {onclick: () => download(id, columns, rows)})]),
    note && rows.length > 0 && el("p.faint", note),
    rows.length === 0 ? el("p.faint", empty) : el("div.scroll", el("table", [
      el("thead", el("tr", shown.map(heading))),
      el("tbody", visible.map(row => el("tr", shown.map(column => cell(column, row))))),
    ])),
    visible.length < rows.length && el("p.more", [`These are the first ${number(visible.length)} of ${number(rows.length)}. `, link("Show all", {[id + ".all"]: "yes"})]),
  ], {id});
}

"use strict";
const LINKS_AT_A_TIME = 100;
const HOSTS_AT_A_TIME = 12;

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const number = (count) => count.toLocaleString("en");
const bucketOf = (link) => data.reasons[link.reason][0];
const meaningOf = (link) => data.reasons[link.reason][1];

// The page opens on the buckets that need a look. With none chosen, all are shown.
const urgent = data.buckets.filter(([name, , count]) => count && name !== "ok" && name !== "skipped");
const opening = new Set(urgent.map(([name]) => name));
const chosen = { buckets: opening, host: null };

// Strings become text nodes, so nothing from a page or document is ever parsed as markup.
function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function inBucket(bucket, node) {
  node.dataset.bucket = bucket;
  return node;
}

// Returns a function that shows a list of items, a few at a time.
function pagedList(list, moreButton, size, draw) {
  let items = [];
  const showMore = () => {
    list.append(...items.slice(list.children.length, list.children.length + size).map(draw));
    moreButton.hidden = list.children.length >= items.length;
  };
  moreButton.onclick = showMore;
  return (newItems) => {
    items = newItems;
    list.replaceChildren();
    showMore();
  };
}

function listUnder(title, tag, lines) {
  if (!lines.length) return [];
  const list = element(tag, "code");
  for (const line of lines) list.append(element("li", "", line));
  return [element("h3", "", title), list];
}

function evidenceOf(link) {
  const panel = element("div", "evidence", element("p", "", `${bucketOf(link)}: ${meaningOf(link)}`));
  panel.append(element("p", "faint", link.checked));
  if (/^https?:\/\//.test(link.url)) {
    const properties = { href: link.url, target: "_blank", rel: "noopener noreferrer" };
    panel.append(Object.assign(element("a", "", "Open the link"), properties));
  }
  panel.append(...listUnder("Requests", "ol", link.requests), ...listUnder("Linked from", "ul", link.places));
  panel.append(element("p", "faint", link.morePlaces));
  return panel;
}

function linkRow(link) {
  const others = link.placeCount > 1 ? ` +${number(link.placeCount - 1)}` : "";
  const summary = element(
    "summary",
    "",
    element("span", "url", link.url),
    element("span", "reason", link.reason),
    element("span", "faint", link.evidence.join(" · ") || meaningOf(link)),
    element("span", "faint", (link.places[0] ?? "") + others),
  );
  const row = inBucket(bucketOf(link), element("details", "", summary));
  row.addEventListener("toggle", () => row.append(evidenceOf(link)), { once: true });
  return row;
}

function hostRow([host, counts, load]) {
  const bar = element("span", "bar");
  const words = [];
  data.buckets.forEach(([bucket], index) => {
    if (!counts[index]) return;
    const part = bar.appendChild(inBucket(bucket, element("span", "")));
    part.style.flexGrow = counts[index];
    words.push(`${number(counts[index])} ${bucket}`);
  });
  const total = number(counts.reduce((sum, count) => sum + count));
  const name = element("span", "name", element("span", "code", host), element("span", "faint", total));
  const row = element("button", "", name, bar, element("span", "faint", load));
  Object.assign(row, { value: host, title: words.join(", "), ariaPressed: "false" });
  row.onclick = () => {
    chosen.host = chosen.host === host ? null : host;
    chosen.buckets.clear();
    refresh();
  };
  return row;
}

function bucketButton([bucket, title, count]) {
  const button = inBucket(bucket, element("button", "", element("b", "", number(count)), title));
  button.onclick = () => {
    const alone = chosen.buckets.size === 1 && chosen.buckets.has(bucket);
    chosen.buckets = new Set(alone ? [] : [bucket]);
    refresh();
  };
  return button;
}

function mentions(link, words) {
  link.text ??= [link.url, link.reason, ...link.evidence, ...link.places].join("\n").toLowerCase();
  return words.every((word) => link.text.includes(word));
}

function refresh() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const reason = byId("reason").value;
  const found = data.links.filter(
    (link) =>
      (!chosen.buckets.size || chosen.buckets.has(bucketOf(link))) &&
      (!reason || link.reason === reason) &&
      (chosen.host === null || link.host === chosen.host) &&
      (!words.length || mentions(link, words)),
  );
  for (const button of byId("buckets").children) button.ariaPressed = chosen.buckets.has(button.dataset.bucket);
  for (const button of byId("hosts").children) button.ariaPressed = button.value === chosen.host;
  const where = chosen.host === null ? "" : `, ${chosen.host} only`;
  byId("count").textContent = `${number(found.length)} of ${number(data.links.length)} links${where}`;
  showLinks(found);
}

const showLinks = pagedList(byId("links"), byId("more-links"), LINKS_AT_A_TIME, linkRow);
pagedList(byId("hosts"), byId("more-hosts"), HOSTS_AT_A_TIME, hostRow)(data.hosts);
byId("buckets").append(...data.buckets.map(bucketButton));
byId("reason").add(new Option("Any reason", ""));
for (const reason of new Set(data.links.map((link) => link.reason))) byId("reason").add(new Option(reason));

byId("search").oninput = () => {
  opening.clear(); // a search looks in every bucket, unless the reader chose one
  refresh();
};
byId("reason").onchange = () => {
  chosen.buckets.clear();
  refresh();
};
byId("reset").onclick = () => {
  byId("search").value = byId("reason").value = "";
  chosen.host = null;
  chosen.buckets.clear();
  refresh();
};
refresh();

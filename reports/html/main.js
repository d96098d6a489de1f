// Starts the page: the verdict, the view that the address names, and the keys.
"use strict";

/** @type {{hash: string, build: (audit: Audit, filters: Filters) => Child[], size: (audit: Audit) => number}[]} */
const VIEWS = [
  { hash: "#causes", build: causesView, size: (audit) => audit.causes.length },
  { hash: "#loaders", build: loadersView, size: (audit) => audit.loaders.length },
  { hash: "#overlaps", build: overlapsView, size: (audit) => audit.overlaps.length },
  { hash: "#initialization", build: initializationView, size: (audit) => audit.initialization.length },
];
const FINDING_LINK = "#finding-";

/** @param {Audit} audit */
function showVerdict(audit) {
  const word = audit.summary.passed ? "Passed" : "Failed";
  const verdict = byId("verdict", HTMLElement);
  verdict.textContent = word;
  verdict.className = audit.summary.passed ? "good" : "error";
  document.title = `${word} · classlint report`;
  byId("version", HTMLElement).textContent = audit.version;
  byId("summary", HTMLElement).textContent = printable(
    audit.summary_text.replace(/^./, (first) => first.toUpperCase()),
  );
  byId("remarks", HTMLElement).append(...[audit.entries_text, ...audit.remarks].map((remark) => el("li", "", remark)));
  document.querySelectorAll("nav .count").forEach((count, index) => {
    count.textContent = number(VIEWS[index].size(audit));
  });
}

/**
 * @param {Audit} audit
 * @param {Filters} filters
 */
function showView(audit, filters) {
  const view = VIEWS.find((each) => each.hash === location.hash) ?? VIEWS[0];
  const linked = location.hash.startsWith(FINDING_LINK);
  const content = linked ? linkedView(audit, location.hash.slice(FINDING_LINK.length)) : view.build(audit, filters);
  byId("view", HTMLElement).replaceChildren(el("div", "", content));
  document.body.dataset.view = view.hash.slice(1);
  for (const tab of document.querySelectorAll("nav a"))
    tab.ariaCurrent = tab.getAttribute("href") === view.hash ? "page" : null;
}

/** @param {number} step */
function moveFocus(step) {
  /** @type {HTMLElement[]} */
  const stops = [
    ...byId("view", HTMLElement).querySelectorAll(
      ".cause > summary, .finding > summary, .archive, .more:not([hidden])",
    ),
  ]
    .filter((node) => node instanceof HTMLElement)
    .filter((node) => node.checkVisibility());
  const at = stops.findIndex((node) => node === document.activeElement);
  stops[Math.max(0, at + step)]?.focus();
}

/**
 * @param {KeyboardEvent} event
 * @param {Filters} filters
 * @param {() => void} refresh
 */
function onKey(event, filters, refresh) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const typing = event.target === filters.search || event.target instanceof HTMLSelectElement;
  if (event.key === "Escape") {
    filters.clear();
    filters.search.blur();
    refresh();
  } else if (typing) {
    if (event.key !== "Enter" || event.target !== filters.search) return;
    moveFocus(1);
  } else if (event.key === "/") {
    filters.search.select();
  } else if (event.key === "j" || event.key === "k") {
    moveFocus(event.key === "j" ? 1 : -1);
  } else if (VIEWS[Number(event.key) - 1]) {
    location.hash = VIEWS[Number(event.key) - 1].hash;
  } else {
    return;
  }
  event.preventDefault();
}

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
}

async function start() {
  const fallback = byId("fallback", HTMLElement);
  fallback.hidden = true;
  try {
    const audit = await unpack(byId("data", HTMLElement).textContent ?? "");
    const refresh = () => {
      if (location.hash.startsWith(FINDING_LINK)) history.pushState(null, "", "#causes");
      showView(audit, filters);
    };
    const filters = new Filters(audit, refresh);
    showVerdict(audit);
    showView(audit, filters);
    addEventListener("hashchange", () => showView(audit, filters));
    addEventListener("keydown", (event) => onKey(event, filters, refresh));
    byId("theme", HTMLElement).addEventListener("click", switchTheme);
    byId("app", HTMLElement).hidden = false;
  } catch (error) {
    fallback.hidden = false;
    throw error;
  }
}

start();

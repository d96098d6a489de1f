// One finding: its stack trace, and a drawing where its rule has one.
"use strict";

/** @param {Finding} finding */
function badge(finding) {
  const label = finding.status === "new" ? finding.severity : `${finding.status} ${finding.severity}`;
  return el("span", `badge ${finding.level}`, label);
}

/**
 * @param {Site} site
 * @param {string} [lead]
 */
function frame(site, lead = site.method ? "at" : "in") {
  const source = site.file ? site.file + (site.line ? `:${site.line}` : "") : "Unknown Source";
  return el(
    "div",
    "frame",
    el(
      "span",
      "where",
      el("span", "faint", `${lead} `),
      site.class,
      site.method && [`.${site.method}`, el("span", "faint", `(${source})`)],
    ),
    el("span", "jar", site.archive),
  );
}

/** @param {Site[]} sites Innermost first. */
function frameRows(sites) {
  const nodes = sites.map((site) => frame(site));
  if (nodes.length <= 14) return nodes;
  const middle = nodes.slice(7, -4);
  const more = button(`… ${counted(middle.length, "more call")}`, () => more.replaceWith(...middle), "elided");
  return [...nodes.slice(0, 7), more, ...nodes.slice(-4)];
}

/** @param {Finding} finding */
function stackTrace(finding) {
  const { path, sites } = finding;
  const places =
    path.length > 0
      ? frameRows(path.reverse())
      : sites.map((site, index) => frame(site, index > 0 ? "also" : undefined));
  const others = finding.siteCount - (path.length > 0 ? 1 : sites.length);
  return el(
    "div",
    "trace",
    el("div", "thrown", finding.jvmError && el("strong", finding.severity, `${finding.jvmError}: `), finding.message),
    places,
    others > 0 && el("div", "frame faint", `and in ${counted(others, "other place")}`),
  );
}

/**
 * @param {Finding} finding
 * @param {Difference} difference
 */
function differenceColumns(finding, difference) {
  const copies = finding.copies;
  /**
   * @param {string} kind
   * @param {string} title
   * @param {string[]} members
   */
  const column = (kind, title, members) =>
    el(
      "section",
      kind,
      el("h4", "", title),
      members.length > 0
        ? el(
            "ul",
            "",
            members.map((member) => el("li", "", member)),
          )
        : el("p", "faint", "Nothing"),
    );
  if (difference.only_in_winner.length + difference.only_in_hidden.length === 0) return null;
  return el(
    "div",
    "difference",
    column("winner", `Only in ${copies[0]?.archive ?? "the copy"}, which loads`, difference.only_in_winner),
    column("loser", `Only in ${copies[1]?.archive ?? "the copy"}, which is hidden`, difference.only_in_hidden),
  );
}

/** @param {string} declaration */
function withoutPackages(declaration) {
  return declaration.replace(/\b(?:[a-z_]\w*\.)+(?=[A-Z])/g, "");
}

/**
 * Two loaders, the signature at which they meet, and the class that each takes its type to be.
 * @param {Finding} finding
 * @param {Meeting} meeting
 */
function meetingDiagram(finding, meeting) {
  /**
   * @param {Site} site
   * @param {string} role
   * @param {Copy | undefined} copy
   */
  const side = (site, role, copy) =>
    el(
      "section",
      "side",
      el("h4", "", `Loader ${site.loader}`),
      el("p", "", el("code", "", site.class), ` in ${site.archive} ${role}`),
      copy &&
        el(
          "p",
          "sees",
          "sees ",
          el("code", "", finding.className),
          " from ",
          el("strong", "", copy.archive),
          " of loader ",
          el("strong", "", copy.loader),
        ),
    );
  const role = { vtable: "overrides it", itable: "implements it" }[meeting.form] ?? "uses it";
  const [ours, theirs] = finding.copies;
  return el(
    "div",
    "meeting",
    side(meeting.user, role, ours),
    el(
      "div",
      "signature",
      el("code", "", withoutPackages(meeting.signature)),
      el("span", "clash", "one name, two classes"),
    ),
    side(meeting.declarer, "declares it", theirs),
  );
}

/** @param {string[]} classes */
function cycleDiagram(classes) {
  const steps = [...classes, classes[0]].map((name, index) =>
    el("code", index === classes.length ? "again" : "", name),
  );
  return el(
    "div",
    "cycle",
    steps.flatMap((step, index) => (index > 0 ? [el("span", "arrow", "→"), step] : [step])),
  );
}

/** @param {Finding} finding */
function findingLink(finding) {
  const link = el("a", "link", "Link to this finding");
  link.href = `#finding-${encodeURIComponent(finding.fingerprint)}`;
  return link;
}

/** @param {Finding} finding */
function findingBody(finding) {
  const { difference, meeting, stacks = [], remarks = [], status_reason: excuse } = finding.extras;
  const sentences = [finding.reason, ...remarks, excuse && `Ignored: ${excuse}`];
  return [
    stackTrace(finding),
    meeting && meetingDiagram(finding, meeting),
    difference && differenceColumns(finding, difference),
    isCycle(finding) && cycleDiagram(finding.classes),
    ...stacks.map((stack) => el("div", "trace", el("div", "thrown", stack.title), frameRows(stack.frames))),
    el(
      "p",
      "evidence",
      sentences.filter(Boolean).map((sentence) => `${sentence} `),
      findingLink(finding),
    ),
  ];
}

/** @param {Finding} finding */
function isCycle(finding) {
  return finding.rule.startsWith("init-") && finding.classes.length > 0;
}

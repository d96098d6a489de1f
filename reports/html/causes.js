// The first view: causes, worst first, each with its stack trace and its fix.
"use strict";

/** @typedef {{cause: Cause, findings: Finding[]}} Match */

const OPEN_CAUSES = 3;

/** @param {{tool: string, text: string}} snippet */
function snippetBox(snippet) {
  const text = el("pre", "", snippet.text.trimEnd());
  const copy = button("Copy", () => {
    getSelection()?.selectAllChildren(text);
    navigator.clipboard?.writeText(snippet.text).then(
      () => {
        copy.textContent = "Copied";
      },
      () => {},
    );
  });
  return el("div", "snippet", el("div", "tool", snippet.tool, copy), text);
}

/** @param {Fix} fix */
function fixBox(fix) {
  const result = fix.simulation;
  const outcome =
    result &&
    (result.errors_gone === 0
      ? `Simulated: ${counted(result.warnings_gone, "warning goes", "warnings go")}, no error appears`
      : `Simulated: ${counted(result.errors_gone, "error goes", "errors go")}, ` +
        (result.errors_new === 0 ? "none appear" : counted(result.errors_new, "appears", "appear")));
  return el(
    "div",
    "fix",
    el("p", "", el("strong", "", "Fix: "), fix.action, outcome && el("span", "simulated", outcome)),
    fix.snippets.length > 0 && el("div", "snippets", fix.snippets.map(snippetBox)),
  );
}

/** @param {Finding[]} findings */
function otherFindings(findings) {
  if (findings.length === 0) return null;
  return folded(
    "others",
    [counted(findings.length, "more finding has this cause", "more findings have this cause")],
    () => {
      const list = el("div", "");
      const more = paged(
        list,
        findings,
        (finding) =>
          folded("finding", [badge(finding), el("code", "", finding.subject), el("span", "rule", finding.rule)], () =>
            findingBody(finding),
          ),
        50,
      );
      return [list, more];
    },
  );
}

/**
 * @param {Audit} audit
 * @param {Match} match
 * @param {boolean} open
 */
function causeCard(audit, { cause, findings }, open) {
  const [lead, ...others] = findings;
  const rule = audit.rules.find((each) => each.name === lead.rule);
  const summary = [
    badge(lead),
    el("span", "title", cause.title),
    el("span", "rule", lead.rule),
    el("span", "tally", counted(findings.length, "finding")),
  ];
  return folded(
    `cause ${lead.level}`,
    summary,
    () => [
      ...findingBody(lead),
      cause.provenance && el("p", "", cause.provenance),
      cause.fix && fixBox(cause.fix),
      otherFindings(others),
      rule && folded("manual", [`About ${rule.name}`], () => markdown(rule.manual)),
    ],
    open,
  );
}

/**
 * @param {Audit} audit
 * @param {Match[]} matches
 */
function causeCards(audit, matches) {
  const list = el("div", "causes");
  const more = paged(
    list,
    matches,
    (match, index) =>
      causeCard(audit, match, index < OPEN_CAUSES && (index === 0 || match.findings[0].level !== "note")),
    60,
  );
  return [list, more];
}

/** @param {Audit} audit */
function mendedList(audit) {
  if (audit.mended.length === 0) return null;
  return folded(
    "cause mended",
    [
      el("span", "badge good", "mended"),
      el("span", "title", `${counted(audit.mended.length, "finding")} since ${audit.compared_with}`),
    ],
    () =>
      pagedTable(["Was", "Rule", "Subject"], audit.mended, (was) => [
        was.severity,
        was.rule,
        el("code", "", was.subject),
      ]),
  );
}

/**
 * @param {Audit} audit
 * @param {Filters} filters
 * @returns {Child[]}
 */
function causesView(audit, filters) {
  const matches = filters.select(audit);
  const nothing = audit.findings.length === 0 ? "No findings." : "No finding matches the filters.";
  return [matches.length === 0 && el("p", "empty", nothing), ...causeCards(audit, matches), mendedList(audit)];
}

/**
 * What a link to one finding opens: its cause, with that finding first.
 * @param {Audit} audit
 * @param {string} fingerprint
 * @returns {Child[]}
 */
function linkedView(audit, fingerprint) {
  const all = el("a", "back", "← All causes");
  all.href = "#causes";
  const index = audit.findings.findIndex((finding) => encodeURIComponent(finding.fingerprint) === fingerprint);
  const cause = audit.causes.find((each) => each.findings.includes(index));
  if (!cause) return [all, el("p", "empty", "This report has no such finding.")];
  const findings = [index, ...cause.findings.filter((other) => other !== index)].map((each) => audit.findings[each]);
  return [all, causeCard(audit, { cause, findings }, true)];
}

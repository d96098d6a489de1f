// Cycles among static initializers, and what triggers each initializer (JVMS 5.5).
"use strict";

/**
 * @param {Audit} audit
 * @param {number[]} run
 * @param {boolean} active
 */
function useChips(audit, run, active) {
  return unpackRun(
    run,
    3,
    ([reason, isActive, count]) =>
      Boolean(isActive) === active &&
      el("span", active ? "use active" : "use", audit.strings[reason], el("span", "count", number(count))),
  );
}

/**
 * @param {Audit} audit
 * @param {Filters} filters
 * @returns {Child[]}
 */
function initializationView(audit, filters) {
  const cycles = filters
    .select(audit)
    .map(({ cause, findings }) => ({ cause, findings: findings.filter(isCycle) }))
    .filter(({ findings }) => findings.length > 0);
  const hasWords = filters.textTest();
  const wanted = filters.loader.value;
  const rows = audit.initialization
    .filter(
      ([name, loader]) => (!wanted || audit.strings[loader] === wanted) && hasWords(audit.strings[name].toLowerCase()),
    )
    .sort((a, b) => b[2] - a[2]);
  return [
    el("h2", "", "Cycles and deadlocks"),
    cycles.length === 0 && el("p", "faint", "None to show."),
    ...causeCards(audit, cycles),
    el("h2", "", `Triggers of ${counted(rows.length, "class with an initializer", "classes with an initializer")}`),
    el(
      "p",
      "faint",
      "An active use runs a class's static initializer, and a passive one does not. Each count is of the classes that so use it.",
    ),
    ...pagedTable(["Class", "Reached", "Active uses", "Passive uses"], rows, ([name, loader, reached, uses]) => [
      [el("code", "", audit.strings[name]), el("span", "rule", audit.strings[loader])],
      reached ? "yes" : el("span", "faint", "no"),
      useChips(audit, uses, true),
      useChips(audit, uses, false),
    ]),
  ];
}

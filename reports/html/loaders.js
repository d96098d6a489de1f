// The deployment itself: the tree of loaders, and the archives that hold the same classes.
"use strict";

/**
 * The worst level among the findings that involve each archive.
 * @param {Audit} audit
 */
function worstLevels(audit) {
  /** @type {Map<string, string>} */
  const worst = new Map();
  for (const level of ["warning", "error"]) {
    for (const finding of audit.findings.filter((each) => each.level === level)) {
      for (const place of finding.places) worst.set(place.archive, level);
    }
  }
  return worst;
}

/**
 * @param {Filters} filters
 * @param {string} name
 * @param {string} [classes]
 */
function jarButton(filters, name, classes = "") {
  return button(
    name,
    () => {
      filters.clear();
      filters.jar.value = name;
      location.hash = "#causes";
    },
    `archive ${classes}`,
  );
}

/**
 * @param {Audit} audit
 * @param {Filters} filters
 * @returns {Child[]}
 */
function loadersView(audit, filters) {
  const worst = worstLevels(audit);
  const hasWords = filters.textTest();

  /** @param {Loader} loader */
  const archives = (loader) =>
    loader.archives.map((archive, index) => {
      if (
        !hasWords(archive.name.toLowerCase()) ||
        !filters.acceptsPlaces([{ archive: archive.name, loader: loader.name }])
      )
        return null;
      const chip = jarButton(filters, archive.name, worst.get(archive.name));
      chip.title = printable(archive.path);
      chip.prepend(el("span", "count", String(index + 1)));
      chip.append(el("span", "count", counted(archive.classes, "class", "classes")));
      return chip;
    });

  /**
   * @param {Loader} loader
   * @returns {HTMLElement}
   */
  const branch = (loader) => {
    const children = audit.loaders.filter((each) => each.parent === loader.name);
    const entries = audit.entries.filter((entry) => entry.loader === loader.name);
    return el(
      "li",
      "",
      el(
        "section",
        loader.archives.length > 0 ? "loader" : "loader bare",
        el(
          "h3",
          "",
          loader.name,
          loader.parent && el("span", "rule", loader.delegation),
          entries.slice(0, 3).map((entry) => el("span", "badge good", `entry: ${entry.what}`)),
        ),
        loader.archives.length > 0 && el("div", "archives", archives(loader)),
      ),
      children.length > 0 && el("ul", "", children.map(branch)),
    );
  };

  return [
    el(
      "p",
      "faint",
      "Each loader is under its parent, with its archives in the order in which it searches them. " +
        "Red ones are involved in errors, and yellow ones in warnings. Choose one to see its findings.",
    ),
    el("ul", "tree", audit.loaders.filter((loader) => !loader.parent).map(branch)),
  ];
}

const GRADES = /** @type {const} */ ([
  ["different_api", "different API"],
  ["same_api", "same API, other code"],
  ["identical", "identical"],
]);

/** @param {Overlap} overlap */
function sharedClasses(overlap) {
  return overlap.identical + overlap.same_api + overlap.different_api;
}

/**
 * The whole bar is the hidden archive.
 * @param {Overlap} overlap
 * @param {number} classes
 */
function overlapBar(overlap, classes) {
  const whole = Math.max(classes, sharedClasses(overlap));
  const grades = GRADES.filter(([grade]) => overlap[grade] > 0);
  const parts = grades.map(([grade]) => {
    const part = el("span", grade);
    part.style.width = `${(100 * overlap[grade]) / whole}%`;
    return part;
  });
  const counts = grades.map(([grade, label]) => `${number(overlap[grade])} ${label}`).join(" · ");
  return [
    el("div", "meter", parts),
    el("span", "faint", `${number(sharedClasses(overlap))} of its ${counted(whole, "class", "classes")}: ${counts}`),
  ];
}

/**
 * @param {Audit} audit
 * @param {Filters} filters
 * @returns {Child[]}
 */
function overlapsView(audit, filters) {
  const hasWords = filters.textTest();
  const sizes = new Map(
    audit.loaders.flatMap((loader) => loader.archives.map((archive) => [archive.name, archive.classes])),
  );
  const overlaps = audit.overlaps
    .filter(
      ({ winner, hidden }) =>
        filters.acceptsPlaces([winner, hidden]) && hasWords(`${winner.archive}\n${hidden.archive}`.toLowerCase()),
    )
    .sort((a, b) => b.different_api - a.different_api || b.same_api - a.same_api || b.identical - a.identical);
  if (overlaps.length === 0) {
    return [
      el(
        "p",
        "empty",
        audit.overlaps.length === 0 ? "No archive hides a class of another." : "No overlap matches the filters.",
      ),
    ];
  }
  /** @param {Copy} copy */
  const cell = (copy) => [jarButton(filters, copy.archive), el("span", "rule", copy.loader)];
  return [
    el(
      "p",
      "legend faint",
      GRADES.map(([grade, label]) => el("span", "", el("i", grade), label)),
    ),
    ...pagedTable(["Loads", "Is hidden", "How much is hidden"], overlaps, (overlap) => [
      cell(overlap.winner),
      cell(overlap.hidden),
      overlapBar(overlap, sizes.get(overlap.hidden.archive) ?? 0),
    ]),
  ];
}

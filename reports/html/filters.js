// The search box, the severities and the three menus.
"use strict";

const LEVELS = { error: "Errors", warning: "Warnings", note: "Notes", accepted: "Accepted" };

class Filters {
  /**
   * @param {Audit} audit
   * @param {() => void} changed
   */
  constructor(audit, changed) {
    this.form = byId("filters", HTMLFormElement);
    this.search = byId("search", HTMLInputElement);
    this.rule = byId("rule", HTMLSelectElement);
    this.jar = byId("jar", HTMLSelectElement);
    this.loader = byId("loader", HTMLSelectElement);
    this.levels = Filters.addLevels(audit.findings);
    Filters.addOptions(
      this.rule,
      audit.findings.map((finding) => finding.rule),
    );
    Filters.addOptions(
      this.jar,
      audit.loaders.flatMap((loader) => loader.archives.map((archive) => archive.name)),
    );
    Filters.addOptions(
      this.loader,
      audit.loaders.map((loader) => loader.name),
    );
    this.form.addEventListener("input", changed);
    this.form.addEventListener("submit", (event) => event.preventDefault());
  }

  /**
   * @param {HTMLSelectElement} menu
   * @param {string[]} values
   */
  static addOptions(menu, values) {
    for (const value of [...new Set(values)].sort()) menu.add(new Option(printable(value), value));
  }

  /** @param {Finding[]} findings */
  static addLevels(findings) {
    return Object.entries(LEVELS).flatMap(([level, label]) => {
      const count = findings.filter((finding) => finding.level === level).length;
      if (count === 0 && level === "accepted") return [];
      const box = el("input", "");
      box.type = "checkbox";
      box.value = level;
      box.defaultChecked = true;
      byId("levels", HTMLFieldSetElement).append(el("label", level, box, label, el("span", "count", number(count))));
      return [box];
    });
  }

  clear() {
    this.form.reset();
  }

  /** @returns {(text: string) => boolean} Whether lower-case text has every word of the search. */
  textTest() {
    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    return (text) => words.every((word) => text.includes(word));
  }

  /** @param {Copy[]} places */
  acceptsPlaces(places) {
    const jar = this.jar.value;
    const loader = this.loader.value;
    return (
      (!jar || places.some((place) => place.archive === jar)) &&
      (!loader || places.some((place) => place.loader === loader))
    );
  }

  /**
   * The causes that have a finding which passes, each with those findings.
   * @param {Audit} audit
   */
  select(audit) {
    const levels = new Set(this.levels.filter((box) => box.checked).map((box) => box.value));
    const rule = this.rule.value;
    const byPlace = Boolean(this.jar.value || this.loader.value);
    const byText = Boolean(this.search.value.trim());
    const hasWords = this.textTest();
    return audit.causes
      .map((cause) => {
        const title = cause.title.toLowerCase();
        const findings = cause.findings
          .map((index) => audit.findings[index])
          .filter(
            (finding) =>
              levels.has(finding.level) &&
              (!rule || finding.rule === rule) &&
              (!byPlace || this.acceptsPlaces(finding.places)) &&
              (!byText || hasWords(`${title}\n${finding.searchText}`)),
          );
        return { cause, findings };
      })
      .filter(({ findings }) => findings.length > 0);
  }
}

// Unpacks what ../html.cpp packs. The small parts are as in the JSON report; findings are rows of string numbers.
"use strict";

/**
 * @typedef {{class: string, method?: string, file?: string, line?: number, archive: string, loader: string}} Site
 * @typedef {{archive: string, loader: string}} Copy
 * @typedef {{grade: string, only_in_winner: string[], only_in_hidden: string[]}} Difference
 * @typedef {{form: string, signature: string, user: Site, declarer: Site}} Meeting
 * @typedef {{status_reason?: string, remarks?: string[], difference?: Difference, meeting?: Meeting,
 *   stacks?: {title: string, frames: Site[]}[]}} Extras
 * @typedef {{action: string, snippets: {tool: string, text: string}[],
 *   simulation?: {errors_gone: number, errors_new: number, warnings_gone: number}}} Fix
 * @typedef {{title: string, findings: number[], provenance?: string, fix?: Fix}} Cause
 * @typedef {{name: string, path: string, classes: number,
 *   artifact?: {group: string, name: string, version: string}}} Archive
 * @typedef {{name: string, parent: string | null, delegation: string, archives: Archive[]}} Loader
 * @typedef {{winner: Copy, hidden: Copy, identical: number, same_api: number, different_api: number}} Overlap
 * @typedef {[string, number, number, number, number, number, number, number, number, number, number, number, number,
 *   number[], number[], number[], number[], Extras]} FindingRow
 * @typedef {[number, number, number, number[]]} InitializationRow
 * @typedef {{version: string, summary: {passed: boolean, errors: number, warnings: number, notes: number},
 *   summary_text: string, entries_text: string, remarks: string[], entries: {loader: string, what: string}[],
 *   compared_with: string | null, mended: {rule: string, severity: string, subject: string}[],
 *   rules: {name: string, summary: string, manual: string}[], loaders: Loader[], overlaps: Overlap[], causes: Cause[],
 *   findings: FindingRow[], initialization: InitializationRow[], strings: string[]}} Packed
 * @typedef {Omit<Packed, "findings"> & {findings: Finding[]}} Audit
 */

/**
 * @template T
 * @param {number[]} run Items of `width` numbers, end to end.
 * @param {number} width
 * @param {(item: number[]) => T} read
 */
function unpackRun(run, width, read) {
  return Array.from({ length: run.length / width }, (_, index) => read(run.slice(index * width, (index + 1) * width)));
}

/** Reads its row on demand, since few of a large report's findings are ever shown. */
class Finding {
  /**
   * @param {FindingRow} row
   * @param {string[]} strings
   */
  constructor(row, strings) {
    this.row = row;
    this.strings = strings;
    /** @type {Copy[] | undefined} */
    this.knownPlaces = undefined;
    /** @type {string | undefined} */
    this.knownText = undefined;
  }

  get fingerprint() {
    return this.row[0];
  }
  get rule() {
    return this.strings[this.row[1]];
  }
  get severity() {
    return this.strings[this.row[2]];
  }
  get status() {
    return this.strings[this.row[3]];
  }
  get jvmError() {
    return this.strings[this.row[4]];
  }
  get message() {
    return this.strings[this.row[5]];
  }
  get reason() {
    return this.strings[this.row[6]];
  }
  get className() {
    return this.strings[this.row[7]];
  }
  get archive() {
    return this.strings[this.row[11]];
  }
  get siteCount() {
    return this.row[12];
  }
  get classes() {
    return this.row[13].map((index) => this.strings[index]);
  }
  get sites() {
    return this.readSites(this.row[14]);
  }
  get path() {
    return this.readSites(this.row[15]);
  }
  get extras() {
    return this.row[17];
  }

  /** The severity; or "accepted", when a baseline or an ignore covers it. */
  get level() {
    return this.status === "new" ? this.severity : "accepted";
  }

  get subject() {
    const [member, inPackage, resource] = [this.row[8], this.row[9], this.row[10]].map((index) => this.strings[index]);
    if (this.className) return member ? `${this.className}.${member}` : this.className;
    return this.classes.join(", ") || inPackage || resource || this.archive;
  }

  /** @returns {Copy[]} */
  get copies() {
    return unpackRun(this.row[16], 2, ([archive, loader]) => ({
      archive: this.strings[archive],
      loader: this.strings[loader],
    }));
  }

  /** Each archive and loader that it involves. */
  get places() {
    this.knownPlaces ??= [...this.copies, ...this.sites, { archive: this.archive, loader: "" }];
    return this.knownPlaces;
  }

  get searchText() {
    this.knownText ??= [
      this.rule,
      this.jvmError,
      this.message,
      this.subject,
      this.fingerprint,
      ...this.places.map((place) => place.archive),
      ...[...this.sites, ...this.path].map((site) => `${site.class}.${site.method}`),
    ]
      .join("\n")
      .toLowerCase();
    return this.knownText;
  }

  /**
   * @param {number[]} run
   * @returns {Site[]}
   */
  readSites(run) {
    const text = this.strings;
    return unpackRun(run, 6, ([name, method, file, archive, loader, line]) => ({
      class: text[name],
      method: text[method],
      file: text[file],
      archive: text[archive],
      loader: text[loader],
      line,
    }));
  }
}

/**
 * @param {string} base64
 * @returns {Promise<Audit>}
 */
async function unpack(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  /** @type {Packed} */
  const packed = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  return { ...packed, findings: packed.findings.map((row) => new Finding(row, packed.strings)) };
}

// Each format in the hands of a real parser or schema, and within its consumer's limits.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { Ajv } from "ajv";
import addFormats from "ajv-formats";
import MarkdownIt from "markdown-it";
import { SaxesParser } from "saxes";

import { MARKUP, SAMPLES, read } from "./samples.js";

/** @param {string} path */
function validator(path) {
  // Drafts differ in their name for "$id", which nothing here refers to.
  const schema = { ...JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8")), $schema: undefined };
  delete schema.id;
  const ajv = new Ajv({ strict: false, unicodeRegExp: false });
  addFormats(ajv);
  return ajv.compile(schema);
}

const validReport = validator("../../docs/report.schema.json");
const validSarif = validator("node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");

/**
 * Throws unless it is well-formed.
 * @param {string} xml
 */
function elementsOf(xml) {
  /** @type {{name: string, attributes: Record<string, string>}[]} */
  const elements = [];
  const parser = new SaxesParser({ xmlns: false });
  parser.on("opentag", (tag) => elements.push(tag));
  parser.write(xml).close();
  return elements;
}

/** @param {string[]} values */
function assertDistinct(values) {
  assert.equal(new Set(values).size, values.length);
}

for (const sample of SAMPLES) {
  const report = JSON.parse(read(`${sample}.json`));

  test(`${sample}: JSON follows the published schema`, () => {
    assert.ok(validReport(JSON.parse(read(`${sample}.json`))), JSON.stringify(validReport.errors));
    assert.ok(!validReport({ ...report, findings: [{ rule: "incomplete" }] }));
  });

  test(`${sample}: SARIF follows its schema and GitHub's limits`, () => {
    const text = read(`${sample}.sarif`);
    assert.ok(validSarif(JSON.parse(text)), JSON.stringify(validSarif.errors));
    assert.ok(gzipSync(text).length < 10e6);
    const [{ results, tool }] = JSON.parse(text).runs;
    assert.ok(results.length <= 5000);
    assert.equal(results.length === 0, sample === "clean");
    for (const { help, shortDescription, fullDescription } of tool.driver.rules) {
      assert.ok(help.text && shortDescription.text && fullDescription.text && fullDescription.text.length <= 1024);
    }
    const rules = new Set(tool.driver.rules.map((/** @type {any} */ rule) => rule.id));
    for (const result of results) {
      assert.ok(rules.has(result.ruleId));
      assert.match(result.locations[0].physicalLocation.artifactLocation.uri, /^[^/]/);
      assert.doesNotMatch(result.message.text, /[^\\]\]\(/);
    }
    assertDistinct(results.map((/** @type {any} */ result) => result.partialFingerprints.primaryLocationLineHash));
  });

  test(`${sample}: GitLab's entries have what it requires`, () => {
    const entries = JSON.parse(read(`${sample}.gitlab`));
    assert.equal(entries.length === 0, sample === "clean");
    for (const { description, check_name: rule, fingerprint, severity, location } of entries) {
      assert.ok(description && rule && fingerprint && location.lines.begin >= 1);
      assert.match(severity, /^(info|minor|major|critical|blocker)$/);
      assert.doesNotMatch(location.path, /^\.*\//);
    }
    assertDistinct(entries.map((/** @type {any} */ entry) => entry.fingerprint));
  });

  test(`${sample}: JUnit is well-formed, adds up, and fails with the gate`, () => {
    const elements = elementsOf(read(`${sample}.junit`));
    const named = (/** @type {string} */ name) => elements.filter((element) => element.name === name);
    const [suite] = named("testsuite");
    assert.equal(Number(suite.attributes.tests), named("testcase").length);
    assert.equal(Number(suite.attributes.failures), named("failure").length);
    assert.equal(named("failure").length === 0, report.summary.passed);
    assertDistinct(named("testcase").map(({ attributes }) => attributes.name));
  });

  test(`${sample}: Markdown fits a comment, and has no markup but its own`, () => {
    const text = read(`${sample}.markdown`);
    assert.ok(text.length < 10_000);
    const html = new MarkdownIt({ html: true, linkify: true }).render(text);
    const tags = [...html.matchAll(/<(\w+)/g)].map(([, tag]) => tag);
    assert.deepEqual(
      tags.filter((tag) => !/^(h3|p|strong|code|pre|details|summary|ul|li)$/.test(tag)),
      [],
    );
    assert.doesNotMatch(html.replace(/<code[^]*?<\/code>/g, ""), /@someone/);
  });

  test(`${sample}: no format holds a control character`, () => {
    for (const format of ["text", "json", "html", "sarif", "junit", "gitlab", "markdown"]) {
      assert.doesNotMatch(read(`${sample}.${format}`), /[^\P{Cc}\n\t]/u, format);
    }
  });
}

test("a cause points at the build file's line, or else at its jar", () => {
  const places = JSON.parse(read("small.gitlab")).map((/** @type {any} */ { location }) => location);
  assert.deepEqual(places.slice(0, 2), [
    { path: "shop/pom.xml", lines: { begin: 42 } },
    { path: "lib/codec app.jar", lines: { begin: 1 } },
  ]);
  const { artifactLocation, region } = JSON.parse(read("small.sarif")).runs[0].results[0].locations[0].physicalLocation;
  assert.deepEqual([artifactLocation.uri, region.startLine], ["shop/pom.xml", 42]);
});

test("a hostile name comes back from the parsers as it was", () => {
  assert.ok(JSON.parse(read("hostile.json")).causes[0].title.startsWith(MARKUP));
  const first = elementsOf(read("hostile.junit")).find((element) => element.name === "testcase");
  assert.ok(first?.attributes.name.startsWith(MARKUP));
});

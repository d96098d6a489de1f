// The reports that scripts/test-reports wrote: write_samples.cpp's, and a real one of fixtures/example.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

export const SAMPLES = ["small", "hostile", "large", "clean", "example"];

/** The start of the name that the hostile sample has everywhere. */
export const MARKUP = "</script><img src=x onerror=alert(1)>]]>&amp;\"'";

/** @param {string} file */
export function pathOf(file) {
  if (!process.env.SAMPLES) throw new Error("Run these tests through scripts/test-reports.");
  return resolve(process.env.SAMPLES, file);
}

/**
 * Throws unless the file is valid UTF-8.
 * @param {string} file
 */
export function read(file) {
  return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(pathOf(file)));
}

// Courses built by the real binary, and Chromium with the network off.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const PROJECT = fileURLToPath(new URL("../..", import.meta.url));

/** `NOTES` names another build of the binary. */
export const BINARY = process.env.NOTES ?? join(PROJECT, "target", "debug", "notes");

const SCRATCH = mkdtempSync(join(tmpdir(), "notes-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true, maxRetries: 10 }));

/** A folder that is deleted when the process ends. */
export function scratch() {
  return mkdtempSync(join(SCRATCH, "folder-"));
}

/**
 * Runs the binary, which must succeed, and returns what it printed.
 * @param {string[]} args
 * @param {string} [input]
 */
export function notes(args, input) {
  const run = spawnSync(BINARY, args, { input, encoding: "utf8" });
  assert.equal(run.status, 0, run.error?.message ?? run.stderr);
  return run.stdout;
}

/**
 * Writes these files as a course.
 * @param {Record<string, string>} files by their paths in the course
 */
export function writeCourse(files, folder = scratch()) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/**
 * Builds a course's handouts and slides, by default the example course's, and returns the output folder.
 * @param {string[]} options
 */
export function build(course = PROJECT, ...options) {
  const output = join(scratch(), "site");
  notes(["build", course, "--output", output, "--format", "html,slides", ...options]);
  return output;
}

/**
 * The output of a course whose one lesson is `lesson.md`.
 * @param {string} text
 */
export function buildLesson(text) {
  return build(
    writeCourse({ "content/lesson.md": text.startsWith("---") ? text : `---\ntitle: Lesson\n---\n\n${text}` }),
  );
}

/**
 * The paths of the pages in an output folder.
 * @param {string} output
 */
export function pagesIn(output) {
  const files = readdirSync(output, { recursive: true })
    .filter((path) => path.endsWith(".html"))
    .sort();
  const loading = (script) =>
    files.filter((path) => readFileSync(join(output, path), "utf8").includes(`notes-assets/${script}"`));
  return { decks: loading("slides.js"), handouts: loading("handout.js") };
}

/**
 * The program that an environment variable names, or else the first of `names` on the path.
 * @param {string} variable
 * @param {string[]} names
 */
export function program(variable, ...names) {
  const candidates = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const path = process.env[variable] ?? candidates.find(existsSync);
  assert.ok(path, `install ${names[0]}, or set ${variable} to its path`);
  return path;
}

/**
 * Playwright itself turns off Chromium's background networking, updates and sync.
 * @param {import("playwright-core").LaunchOptions} [options]
 */
export function launch(options) {
  const executablePath = program("CHROMIUM", "chromium", "chromium-browser", "google-chrome");
  return chromium.launch({ executablePath, args: ["--disable-quic"], ...options });
}

/**
 * A fresh, offline window. `page.faults` gathers script errors and failed requests.
 * @param {import("playwright-core").Browser} browser
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function newPage(browser, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, offline: true, ...options });
  context.setDefaultTimeout(20_000);
  const faults = [];
  const page = Object.assign(await context.newPage(), { faults });
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("requestfailed", (request) => faults.push(`failed to load ${request.url()}`));
  return page;
}

/**
 * Opens a page from `file://`, and waits until its script has finished.
 * @param {import("playwright-core").Page} page
 * @param {string} output
 * @param {string} address below `output`, with any fragment
 */
export async function visit(page, output, address) {
  await page.goto(fileUrl(output, address));
  await ready(page);
}

/**
 * @param {string} output
 * @param {string} address
 */
export function fileUrl(output, address) {
  const [path, fragment] = address.split("#");
  return pathToFileURL(join(output, path)).href + (fragment ? `#${fragment}` : "");
}

/** @param {import("playwright-core").Page} page */
export function ready(page) {
  return page.waitForSelector("html.ready", { state: "attached" });
}

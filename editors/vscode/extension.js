// Starts the language server in a course, and offers the preview.

const { spawn } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const LESSONS = ["markdown", "quarto", "rmd"];

/** @type {LanguageClient | undefined} */
let client;
/** @type {Map<string, Promise<string>>} The address of each course that is being watched. */
const previews = new Map();

const program = () => vscode.workspace.getConfiguration("notes").get("path", "notes");

/**
 * The nearest folder above a file that has one of these files.
 * @param {string} file
 * @param {string[]} names
 * @returns {string | undefined}
 */
function above(file, names) {
  const folder = path.dirname(file);
  if (names.some((name) => fs.existsSync(path.join(folder, name)))) return folder;
  return folder === file ? undefined : above(folder, names);
}

/**
 * Markdown that belongs to no course, such as another project's README, is left alone.
 * @param {vscode.TextDocument} document
 */
function isLesson(document) {
  if (document.uri.scheme !== "file" || !LESSONS.includes(document.languageId)) return false;
  return above(document.fileName, ["_course.yml"]) !== undefined || /```\s*\{?bayes/.test(document.getText());
}

/** @param {vscode.TextDocument} document */
async function serve(document) {
  if (client || !isLesson(document)) return;
  const pattern = new vscode.RelativePattern(courseOf(document), "**/*");
  client = new LanguageClient(
    "notes",
    { command: program(), args: ["lsp"] },
    {
      documentSelector: [...LESSONS, "yaml"].map((language) => ({ scheme: "file", language })),
      synchronize: { fileEvents: vscode.workspace.createFileSystemWatcher(pattern) },
    },
  );
  await client.start();
}

/** @param {vscode.TextDocument} document */
function courseOf(document) {
  const found = above(document.fileName, ["_course.yml", "_quarto.yml", "content"]);
  const folder = found ?? vscode.workspace.getWorkspaceFolder(document.uri)?.uri.fsPath;
  if (folder === undefined) return path.dirname(document.fileName);
  return path.basename(folder) === "content" ? path.dirname(folder) : folder;
}

/**
 * Runs `notes watch` until the editor closes, and gives its address.
 * @param {string} course
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<string>}
 */
function watch(course, context) {
  const log = vscode.window.createOutputChannel("notes watch");
  const child = spawn(program(), ["watch", course]);
  context.subscriptions.push(log, { dispose: () => child.kill() });
  child.stderr.on("data", (text) => log.append(String(text)));
  return new Promise((resolve, reject) => {
    /** @param {string} cause */
    const stop = (cause) => {
      previews.delete(course);
      log.show(true);
      reject(new Error(cause));
    };
    child.stdout.on("data", (text) => /http:\S+/.exec(String(text))?.forEach(resolve));
    child.on("error", () => stop("notes cannot be started. Install it, or give its place in the setting notes.path."));
    child.on("exit", () => stop("notes watch has stopped. Its output says why."));
  });
}

/** @param {vscode.ExtensionContext} context */
async function preview(context) {
  const document = vscode.window.activeTextEditor?.document;
  if (document?.uri.scheme !== "file") throw new Error("Open a saved lesson first.");
  const course = courseOf(document);
  const address = previews.get(course) ?? watch(course, context);
  previews.set(course, address);
  const reachable = await vscode.env.asExternalUri(vscode.Uri.parse(await address));
  await vscode.commands.executeCommand("simpleBrowser.api.open", reachable, { viewColumn: vscode.ViewColumn.Beside });
}

/** @param {vscode.ExtensionContext} context */
exports.activate = (context) => {
  context.subscriptions.push(
    vscode.commands.registerCommand("notes.preview", () => preview(context)),
    vscode.workspace.onDidOpenTextDocument(serve),
    vscode.workspace.onDidSaveTextDocument(serve),
  );
  vscode.workspace.textDocuments.forEach(serve);
};

exports.deactivate = () => client?.stop();

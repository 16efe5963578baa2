// One window in each of the three engines, behind the few commands that the tests need.
//
// Playwright drives only its own builds of Firefox and WebKit. The system's speak WebDriver:
// WebKit over HTTP, and Firefox over its Marionette socket.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { launch, newPage, program, scratch } from "./harness.js";

/**
 * @typedef {object} Window
 * @property {(url: string, size: { width: number, height: number }) => Promise<void>} visit waits for the page's script
 * @property {(script: Function, argument?: unknown) => Promise<any>} evaluate
 * @property {(key: string) => Promise<void>} press
 * @property {(from: Point, to: Point) => Promise<void>} drag
 * @property {() => Promise<void>} close
 * @typedef {{ x: number, y: number }} Point
 */

/** @type {Record<string, () => Promise<Window>>} */
export const ENGINES = { Chromium: chromium, Firefox: firefox, WebKit: webkit };

const PATIENCE_MS = 120_000;
const KEYS = { ArrowLeft: "\uE012", ArrowRight: "\uE014", Home: "\uE011", End: "\uE010" };

// Unless a signal is handled, the browsers that were started here outlive this process.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

/** Firefox looks up no name and calls no service. */
const FIREFOX_PREFERENCES = {
  "marionette.port": 0,
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.trr.mode": 5,
  "app.update.disabledForTesting": true,
  "app.normandy.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.region.network.url": "",
  "browser.safebrowsing.update.enabled": false,
  "browser.startup.page": 0,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.enabled": false,
};

async function chromium() {
  const browser = await launch();
  const page = await newPage(browser);
  return {
    async visit(url, size) {
      await page.goto("about:blank");
      await page.setViewportSize(size);
      await page.goto(url);
      await page.waitForSelector("html.ready", { state: "attached", timeout: PATIENCE_MS });
    },
    evaluate: (script, argument) => page.evaluate(script, argument),
    press: (key) => page.keyboard.press(key),
    async drag(from, to) {
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(to.x, to.y);
      await page.mouse.up();
    },
    close: () => browser.close(),
  };
}

async function firefox() {
  const profile = scratch();
  const settings = Object.entries(FIREFOX_PREFERENCES).map(
    (pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`,
  );
  writeFileSync(join(profile, "user.js"), settings.join("\n"));
  const options = ["--headless", "--marionette", "--no-remote", "--profile", profile];
  const stop = start(program("FIREFOX", "firefox-esr", "firefox"), options, { MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" });
  const socket = await eventually(async () => {
    const socket = connect(Number(readFileSync(join(profile, "MarionetteActivePort"), "utf8")), "127.0.0.1");
    await once(socket, "connect");
    return socket;
  });
  const replies = marionetteMessages(socket);
  await replies.next();
  const send = async (command, parameters) => {
    const request = JSON.stringify([0, 0, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(request)}:${request}`);
    const [, , error, result] = (await replies.next()).value;
    assert.ok(!error, error?.message);
    return result?.value;
  };
  await send("NewSession", {});
  return driven(send, () => {
    socket.destroy();
    return stop();
  });
}

/** Each is its length in bytes, a colon and JSON. */
async function* marionetteMessages(socket) {
  let pending = Buffer.alloc(0);
  for await (const chunk of socket) {
    pending = Buffer.concat([pending, chunk]);
    const start = pending.indexOf(":") + 1;
    const end = start + parseInt(pending.toString("latin1", 0, start));
    if (start === 0 || pending.length < end) continue;
    yield JSON.parse(pending.toString("utf8", start, end));
    pending = pending.subarray(end);
  }
}

async function webkit() {
  const port = await freePort();
  const screen = ["--auto-servernum", "--server-args=-screen 0 2000x1400x24"];
  const driver = [program("WEBKIT_DRIVER", "WebKitWebDriver"), `--port=${port}`];
  const stop = start(program("XVFB_RUN", "xvfb-run"), [...screen, ...driver], {
    GDK_BACKEND: "x11",
    NO_AT_BRIDGE: "1",
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  });
  const request = async (path, body) => {
    const options = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, {
      ...options,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.error}: ${value?.message}`);
    return value;
  };
  await eventually(() => request("status"));
  // On a busy machine the driver gives up on a browser that is slow to start.
  const { sessionId } = await eventually(() => request("session", { capabilities: {} }));
  const paths = {
    Navigate: "url",
    ExecuteScript: "execute/sync",
    PerformActions: "actions",
    SetTimeouts: "timeouts",
    SetWindowRect: "window/rect",
    SwitchToFrame: "frame",
  };
  const send = (command, parameters) => request(`session/${sessionId}/${paths[command]}`, parameters);
  return driven(send, stop);
}

/**
 * A window cannot be as narrow as a phone, so each page opens in a frame of the size that is asked for.
 * @param {(command: string, parameters: object) => Promise<any>} send
 * @param {() => Promise<void>} close
 * @returns {Promise<Window>}
 */
async function driven(send, close) {
  const evaluate = (script, argument = null) =>
    send("ExecuteScript", { script: `return (${script})(arguments[0])`, args: [argument] });
  const act = (type, actions) => send("PerformActions", { actions: [{ type, id: type, actions }] });
  const move = ({ x, y }) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
  await send("SetTimeouts", { script: PATIENCE_MS });
  await send("SetWindowRect", { width: 1400, height: 1300 });
  return {
    async visit(url, { width, height }) {
      const host = join(scratch(), "frame.html");
      const place = `position: absolute; inset: 0; border: 0; width: ${width}px; height: ${height}px`;
      writeFileSync(host, `<!doctype html><iframe src="${url}" style="${place}"></iframe>`);
      await send("Navigate", { url: pathToFileURL(host).href });
      await send("SwitchToFrame", { id: 0 });
      await eventually(async () => assert.ok(await evaluate(() => document.documentElement.matches(".ready")), url));
      await evaluate(() => window.focus());
    },
    evaluate,
    press: (key) =>
      act(
        "key",
        ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] ?? key })),
      ),
    drag: (from, to) =>
      act("pointer", [move(from), { type: "pointerDown", button: 0 }, move(to), { type: "pointerUp", button: 0 }]),
    close,
  };
}

/** Starts a program with a home of its own. Returns what ends it and all that it has started. */
function start(path, options, variables) {
  const env = { ...process.env, HOME: scratch(), ...variables };
  const child = spawn(path, options, { env, detached: true, stdio: "ignore" });
  const ended = once(child, "exit");
  const end = () => child.exitCode === null && child.signalCode === null && process.kill(-child.pid);
  process.prependListener("exit", end);
  child.unref();
  return async () => {
    child.ref();
    end();
    await ended;
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** What `attempt` gives once it no longer throws. */
export async function eventually(attempt) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(100)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

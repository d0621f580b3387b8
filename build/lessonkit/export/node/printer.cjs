// One browser, a few reused tabs, and no network.
const fs = require("node:fs/promises");
const { cpus } = require("node:os");
const path = require("node:path");
const packages = require("./packages.cjs");

const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  "--disable-gpu",
  // Parts of the browser's own window that it would load as pages, even when headless.
  "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess",
  "--font-render-hinting=none",
  "--host-resolver-rules=MAP * ~NOTFOUND",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
const MOST_TABS = Math.min(Math.max(cpus().length, 2), 6);
const PATIENCE_MS = 180_000;

class Printer {
  constructor(executablePath, userDataDir) {
    this.profile = userDataDir;
    this.browser = packages.load("puppeteer-core").launch({
      executablePath,
      userDataDir,
      args: FLAGS,
      // The browser ends when its pipe closes, even if this process is killed.
      pipe: true,
      networkEnabled: false,
      handleSIGINT: false,
      defaultViewport: null,
      protocolTimeout: PATIENCE_MS,
    });
    this.tabs = 1;
    this.idle = [this.browser.then(async (browser) => (await browser.pages())[0] ?? browser.newPage())];
    // A failed start is reported by the first print.
    this.idle[0].catch(() => {});
    this.waiting = [];
  }

  takeTab() {
    if (this.idle.length) return this.idle.pop();
    if (this.tabs >= MOST_TABS) return new Promise((resolve) => this.waiting.push(resolve));
    this.tabs += 1;
    return this.browser.then((browser) => browser.newPage());
  }

  async print(html) {
    const tab = this.takeTab();
    try {
      return await printOn(await tab, html);
    } finally {
      const next = this.waiting.shift();
      if (next) next(tab);
      else this.idle.push(tab);
    }
  }

  async kill() {
    const browser = await this.browser.catch(() => null);
    await removeSocket(this.profile).catch(() => {});
    const child = browser?.process();
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    const ended = new Promise((resolve) => child.once("exit", resolve));
    // The profile is thrown away, so there is nothing to wait for. Puppeteer's exit hook ends the children.
    child.kill("SIGKILL");
    await ended;
  }
}

/** On Linux and macOS a profile links to a socket in a temporary folder, which a killed browser leaves. */
async function removeSocket(profile) {
  const folder = path.dirname(await fs.readlink(path.join(profile, "SingletonSocket")));
  for (const name of ["SingletonSocket", "SingletonCookie"]) await fs.unlink(path.join(folder, name));
  await fs.rmdir(folder);
}

async function printOn(page, html) {
  let onCrash;
  const crashed = new Promise((_, reject) => {
    onCrash = reject;
    page.once("error", reject);
  });
  try {
    return await Promise.race([crashed, load(page, html).then(() => pdf(page))]);
  } finally {
    page.off("error", onCrash);
  }
}

/** As formats/shared/fonts.py writes them. */
const FONT_FACE =
  /@font-face\{font-family:"([^"]+)";font-weight:([^;]+);font-style:(\w+);src:([^)]+\));unicode-range:([^}]+)\}/g;
const fontsSent = new WeakMap();

/** A tab keeps the fonts that it has decoded, so each is sent to it once. */
function load(page, html) {
  const sent = fontsSent.get(page) ?? fontsSent.set(page, new Set()).get(page);
  const fonts = [];
  const text = html.replace(FONT_FACE, (_, family, weight, style, source, unicodeRange) => {
    const key = [family, weight, style, unicodeRange].join();
    fonts.push(sent.has(key) ? { key } : { key, family, source, traits: { weight, style, unicodeRange } });
    sent.add(key);
    return "";
  });
  return page.evaluate(show, text, fonts);
}

/** Runs in the tab. */
async function show(text, fonts) {
  globalThis.faces ??= {};
  document.fonts.clear();
  for (const { key, family, source, traits } of fonts) {
    globalThis.faces[key] ??= new FontFace(family, source, traits);
    document.fonts.add(globalThis.faces[key]);
  }
  await Promise.all(fonts.map(({ key }) => globalThis.faces[key].load()));
  document.open();
  document.write(text);
  document.close();
  const pictures = [...document.images].map(
    (image) => image.complete || new Promise((done) => Object.assign(image, { onload: done, onerror: done })),
  );
  await Promise.all([document.fonts.ready, ...pictures]);
}

async function pdf(page) {
  const printed = await page.pdf({
    preferCSSPageSize: true,
    printBackground: true,
    tagged: true,
    outline: true,
    waitForFonts: false,
    timeout: PATIENCE_MS,
  });
  return Buffer.from(printed);
}

module.exports = { Printer };

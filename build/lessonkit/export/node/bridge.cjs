// Serves lessonkit's requests, one JSON object a line, until its input closes. It runs in a scratch folder.
const fs = require("node:fs");
const path = require("node:path");
const readline = require("node:readline");
const packages = require("./packages.cjs");
const { Printer } = require("./printer.cjs");

const [scratch, browserPath, loadMarp] = process.argv.slice(2);
const CONFIG = path.join(__dirname, "engine.cjs");
// Safari does not scale what is inside Marp's SVG wrappers without this script of Marp's.
const SAFARI_FIX = path.join(packages.folder, "@marp-team/marpit-svg-polyfill/lib/polyfill.browser.js");

let profiles = 0;
const startPrinter = () => new Printer(browserPath, path.join(scratch, `profile-${profiles++}`));
let printer = browserPath ? startPrinter() : null;

let conversions = Promise.resolve();

/** The deck with marp-cli's controls and presenter view. One at a time, as marp-cli keeps global state. */
function present(markdown) {
  const converted = conversions.then(async () => {
    const { marpCli } = packages.load("@marp-team/marp-cli");
    const [source, target] = ["deck.md", "deck.html"].map((name) => path.join(scratch, name));
    fs.writeFileSync(source, markdown);
    fs.rmSync(target, { force: true });
    const status = await marpCli([source, "-o", target, "--no-stdin", "--config-file", CONFIG]);
    if (status !== 0) throw new Error(`marp-cli ended with status ${status}`);
    const page = fs.readFileSync(target, "utf8");
    return insertBefore(page, page.lastIndexOf("</body>"), `<script>${fs.readFileSync(SAFARI_FIX)}</script>`);
  });
  conversions = converted.catch(() => {});
  return converted;
}

let printEngine;

/** The slides alone. Without Marp's SVG wrappers a PDF keeps its tags and bookmarks. */
function bare(markdown) {
  printEngine ??= new (require(CONFIG).engine)({ inlineSVG: false });
  const { html, css } = printEngine.render(markdown);
  const lang = printEngine.lastGlobalDirectives.lang ?? "en";
  // Laying the slides out for the screen as well would take a third as long again.
  const style = `<style>${css}@media screen{body{display:none}}</style>`;
  return `<!DOCTYPE html><html lang="${lang}"><head>${style}</head><body>${html}</body></html>`;
}

let previewEngine;

/** The slides as `present` has them, one by one, in a tenth of the time. */
function takeApart(markdown) {
  // The preview only asks whether the styles have changed, so they need no packing.
  previewEngine ??= Object.assign(new (require(CONFIG).engine)(), { renderStyle: () => "" });
  const { html, comments } = previewEngine.render(markdown, { htmlAsArray: true });
  const styles = JSON.stringify([previewEngine.lastStyles, previewEngine.lastGlobalDirectives]);
  return JSON.stringify({ slides: html, notes: comments.map((each) => each.join("\n\n")), styles });
}

function insertBefore(page, at, addition) {
  return page.slice(0, at) + addition + page.slice(at);
}

async function deckPage({ markdown, head, tail }, convert) {
  let page = await convert(markdown);
  page = insertBefore(page, page.lastIndexOf("</body>"), tail);
  return insertBefore(page, page.indexOf("</head>"), head);
}

async function print(html) {
  const used = printer;
  try {
    return await used.print(html);
  } catch (error) {
    if (finishing) throw error;
    // The browser may have been killed or have crashed: give the page one more chance in a new one.
    if (printer === used) {
      printer = startPrinter();
      used.kill();
    }
    return printer.print(html);
  }
}

async function serve({ html, deck, pdf, apart }) {
  if (apart) return Buffer.from(takeApart(deck.markdown));
  if (!pdf) return Buffer.from(await deckPage(deck, present));
  return print(deck ? await deckPage(deck, bare) : html);
}

/** A line of JSON, then `size` bytes. */
function reply(header, body = Buffer.alloc(0)) {
  process.stdout.write(`${JSON.stringify({ ...header, size: body.length })}\n`);
  process.stdout.write(body);
}

let finishing = false;

/** Both pipes call this when lessonkit is killed, which also leaves the scratch folder for us to remove. */
async function finish() {
  if (finishing) return;
  finishing = true;
  await printer?.kill();
  process.chdir(__dirname); // Windows cannot remove a working folder.
  await fs.promises.rm(scratch, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  process.exit(0);
}

process.stdout.on("error", finish);
process.on("SIGINT", () => {}); // Ctrl-C reaches lessonkit too, which then closes our input.
readline
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const request = JSON.parse(line);
    serve(request).then(
      (body) => reply({ id: request.id }, body),
      (error) => reply({ id: request.id, error: String(error?.message ?? error) }),
    );
  })
  .on("close", finish);

// Load Marp while the browser starts and Python is still proving.
if (loadMarp) setTimeout(() => require(CONFIG), 10);

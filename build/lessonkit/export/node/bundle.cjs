// Makes library.js, in the given folder of `node_modules`, into editor.js and the LICENSE that goes with it.
const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");

const folder = process.argv[2];
const entry = path.join(folder, "library.js");
/** @type {typeof import("esbuild")} */
const esbuild = createRequire(entry)("esbuild");

const { metafile } = esbuild.buildSync({
  entryPoints: [entry],
  outfile: path.join(folder, "editor.js"),
  absWorkingDir: path.dirname(folder),
  bundle: true,
  minify: true,
  metafile: true,
  globalName: "lessonkitEditor",
  target: "es2022",
  banner: { js: "/* CodeMirror. Its licence is in NOTICE.txt, beside this file. */" },
});

const used = new Set(
  Object.keys(metafile.inputs).map((file) => file.match(/^(@[^/]+\/)?[^/]+/)?.[0] ?? file),
);
used.delete(path.basename(folder));
const licences = [...used].sort().map((name) => {
  const text = fs.readFileSync(path.join(folder, "..", name, "LICENSE"), "utf8");
  return `== ${name} ==\n\n${text.trim()}\n`;
});
fs.writeFileSync(path.join(folder, "LICENSE"), licences.join("\n"));

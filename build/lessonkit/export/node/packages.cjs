// Loads lessonkit's own Node packages. A plain `require` would prefer any `node_modules` above this file,
// such as that of a project which holds the virtual environment.
const { createRequire } = require("node:module");
const path = require("node:path");

const folder = /** @type {string} */ (process.env.LESSONKIT_PACKAGES);

module.exports = { folder, load: createRequire(path.join(folder, "..", "package.json")) };

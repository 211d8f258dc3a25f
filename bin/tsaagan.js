#!/usr/bin/env node
// CommonJS, because starting the ES module loader is a large share of a short call.
const { existsSync } = require('node:fs');
const { dirname, join } = require('node:path');

const cli = join(__dirname, '../dist/cli.cjs');
if (existsSync(cli)) require(cli);
else {
  console.error(`Tsaagan is not built. Run \`npm ci && npm run build\` in ${dirname(__dirname)}.`);
  process.exitCode = 1;
}

// `ditto`, `plutil` and `codesign`, as they are used on a bundle. The stand-in's Info.plist is JSON.
import { deepEqual } from 'node:assert/strict';
import { copyFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MacState } from './state.js';

const tools = {
  ditto(args) {
    deepEqual(args.slice(0, -2), ['--norsrc', '--noqtn']);
    cpSync(...args.slice(-2), { recursive: true });
  },
  plutil([verb, key, type, value, file]) {
    deepEqual(verb, '-replace');
    const typed = { '-string': String, '-json': JSON.parse }[type](value);
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), [key]: typed }));
  },
  codesign(args) {
    deepEqual(args.slice(0, -1), ['--force', '--deep', '--sign', '-']);
    const { signing } = new MacState().faults;
    if (signing === 'fails') throw new Error('internal error in Code Signing subsystem');
    const contents = join(args.at(-1), 'Contents');
    if (signing !== 'refused') copyFileSync(join(contents, 'Info.plist'), join(contents, 'Seal'));
  },
};

const [tool, ...args] = process.argv.slice(2);
tools[tool](args);

import { defineConfig } from 'vitest/config';
import { onMac } from './test/support/channels.js';

const testsIn = (...folders) => folders.map((folder) => `test/${folder}/**/*.test.{js,ts}`);
const everyChannel = testsIn('contract', 'apps');
const osInput = [...everyChannel, ...testsIn('native')];

const contract = (...names) => names.map((name) => `test/contract/${name}.test.js`);

// To keep CI short, these run only with FULL set. `native` runs all of the shared suites, and each other channel the
// files that turn most on what it does differently.
const onlyInFull = {
  once: ['test/cdp/stopping.test.js', 'test/memory/node-red.test.js', 'test/trust/node-red.test.js'],
  applescript: [
    ...contract('blocked', 'confirmation', 'forms', 'layers', 'reading', 'rows', 'structure', 'targets', 'usage'),
    'test/native/{aiming,prompts,sharing}.test.js',
    'test/apps/{human-checks,widgets}.test.js',
    'test/apps/tables/*',
  ],
  fresh: [...contract('layers', 'reading', 'structure', 'usage'), 'test/apps/node-red.test.js', 'test/apps/tables/*'],
  live: [...contract('!(lifecycle)'), ...testsIn('apps')],
  extension: [...contract('!(lifecycle)'), ...testsIn('apps')],
};
const alwaysOnlyInFull = ['test/native/demonstration-inputs.test.js', 'test/apps/tables/grids.test.js'];
const leftOut = (name) => (process.env.FULL ? [] : [...alwaysOnlyInFull, ...(onlyInFull[name] ?? [])]);

const channelProject = (name, include) => ({
  extends: true,
  test: { name, include, exclude: ['**/node_modules/**', ...leftOut(name)], env: { TEST_CHANNEL: name } },
});

const unit = { extends: true, test: { name: 'unit', include: testsIn('unit') } };

const allProjects = [
  unit,
  {
    extends: true,
    test: {
      name: 'once',
      include: ['test/**/*.test.{js,ts}'],
      exclude: [...osInput, ...testsIn('unit'), ...leftOut('once')],
    },
  },
  channelProject('native', osInput),
  channelProject('applescript', osInput),
  channelProject('fresh', everyChannel),
  channelProject('live', everyChannel),
  channelProject('extension', [...everyChannel, 'test/cdp/verbs.test.js']),
];

// On a Mac the desktop, the Keychain and the home folder are the person's own. A file runs there only if it is listed.
const onceOnMac = [
  'test/cdp/{source,verbs}.test.js',
  'test/clients/{generated,hosts,words}.test.js',
  'test/extension/framing.test.js',
  'test/refs/healing.test.js',
  'test/trust/{pacer,password-export,redactor,totp}.test.js',
  'test/vision/{canvas,geometry,images,match}.test.js',
];
const macProjects = [
  unit,
  { extends: true, test: { name: 'once', include: onceOnMac } },
  channelProject('fresh', everyChannel),
  ...(process.env.NO_OS_INPUT ? [] : [channelProject('applescript', everyChannel)]),
];

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 15_000, interval: 20 } },
    // On Linux each file has a display of its own. A Mac has one pointer for all.
    maxWorkers: onMac ? 1 : 2,
    projects: onMac ? macProjects : allProjects,
  },
});

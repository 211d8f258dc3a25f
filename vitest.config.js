import { defineConfig } from 'vitest/config';

const testsIn = (...folders) => folders.map((folder) => `test/${folder}/**/*.test.{js,ts}`);
const everyChannel = testsIn('contract', 'apps');
const osInput = [...everyChannel, ...testsIn('native')];

// `live` and `extension` take their input from `fresh`, and their page channel from `fresh` or `native`. To keep CI
// short they run only what turns on how the browser is reached, unless FULL is set.
const reaching = ['navigation', 'blocked', 'lifecycle'].map((name) => `test/contract/${name}.test.js`);
const secondHand = process.env.FULL ? everyChannel : reaching;

const channelProject = (name, include) => ({ extends: true, test: { name, include, env: { TEST_CHANNEL: name } } });

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 15_000, interval: 20 } },
    // On Linux each file has a display of its own. A Mac has one pointer for all.
    maxWorkers: process.platform === 'darwin' ? 1 : 2,
    projects: [
      { extends: true, test: { name: 'once', include: ['test/**/*.test.{js,ts}'], exclude: osInput } },
      channelProject('native', osInput),
      channelProject('applescript', osInput),
      channelProject('fresh', everyChannel),
      channelProject('live', secondHand),
      channelProject('extension', [...secondHand, 'test/cdp/verbs.test.js']),
    ],
  },
});

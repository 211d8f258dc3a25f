import { defineConfig } from 'vitest/config';

const testsIn = (...folders) => folders.map((folder) => `test/${folder}/**/*.test.{js,ts}`);
const everyChannel = testsIn('contract', 'apps');
const osInput = [...everyChannel, ...testsIn('native')];

const channelProject = (name, include) => ({ extends: true, test: { name, include, env: { TEST_CHANNEL: name } } });

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 15_000, interval: 20 } },
    // On Linux each file has a display of its own. A Mac has one pointer for all.
    maxWorkers: process.platform === 'darwin' ? 1 : 3,
    projects: [
      { extends: true, test: { name: 'once', include: ['test/**/*.test.{js,ts}'], exclude: osInput } },
      channelProject('native', osInput),
      channelProject('applescript', osInput),
      channelProject('fresh', everyChannel),
      channelProject('live', everyChannel),
      channelProject('extension', [...everyChannel, 'test/cdp/verbs.test.js']),
    ],
  },
});

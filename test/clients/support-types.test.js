import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { repository } from './support.js';

test('the test support agrees with the verb table and the ports', () => {
  const { status, stdout } = spawnSync(repository('node_modules/.bin/tsc'), ['-p', repository('test/tsconfig.json')]);
  expect({ status, errors: String(stdout) }).toEqual({ status: 0, errors: '' });
});

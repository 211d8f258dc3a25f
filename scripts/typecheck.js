// Checks each TypeScript project: Node code, and the code that runs in pages, the extension and osascript.
import { execFileSync, spawnSync } from 'node:child_process';

const projects = execFileSync('find', ['src', '-name', 'tsconfig.json'], { encoding: 'utf8' })
  .split('\n')
  .filter(Boolean);
for (const project of ['tsconfig.json', ...projects]) {
  const { status } = spawnSync('node_modules/.bin/tsc', ['-p', project], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}

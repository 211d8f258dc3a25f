// Preloaded into a daemon by `NODE_OPTIONS`. On SIGUSR2 it collects garbage, and writes down what it uses.
const { renameSync, writeFileSync } = require('node:fs');
const { setFlagsFromString } = require('node:v8');
const { runInNewContext } = require('node:vm');

if (process.argv[1]?.endsWith('daemon.js')) {
  process.on('SIGUSR2', () => {
    setFlagsFromString('--expose-gc');
    runInNewContext('gc')();
    const { rss, heapUsed } = process.memoryUsage();
    const { userCPUTime, systemCPUTime } = process.resourceUsage();
    const usage = { rssMb: rss / 2 ** 20, heapMb: heapUsed / 2 ** 20, cpuMs: (userCPUTime + systemCPUTime) / 1000 };
    writeFileSync('usage.part', JSON.stringify(usage));
    renameSync('usage.part', 'usage.json');
  });
}

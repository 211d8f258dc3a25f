// Runs the topics in `topics/`, and prints their medians as Markdown tables. `docs/benchmarking.md` says how to add one.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, type } from 'node:os';
import { program } from 'commander';
import { Lab } from './lab.js';
import { measureRow } from './measure.js';
import { renderTable } from './table.js';

const FULL_SAMPLE_FACTOR = 3;

program
  .name('npm run bench --')
  .argument('[words...]', 'run only the rows whose topic file or name has all of these words')
  .option('--full', 'also run the optional rows, with three times the samples')
  .option('--samples <count>', 'samples for each row', Number)
  .option('--only <text>', 'run only the contenders whose name has this text')
  .parse();
const { full = false, samples, only = '' } = program.opts();
const words = program.args.map((word) => word.toLowerCase());
if (samples !== undefined && !(Number.isInteger(samples) && samples > 0)) {
  program.error('--samples takes a whole number above 0.');
}

async function chosenTopics() {
  const folder = new URL('topics/', import.meta.url);
  const topics = [];
  for (const file of readdirSync(folder)) {
    const { default: topic } = await import(new URL(file, folder));
    const rows = topic.rows
      .filter(({ name }) => words.every((word) => `${file} ${name}`.toLowerCase().includes(word)))
      .filter(({ optional = topic.optional }) => !optional || full || words.length > 0);
    if (rows.length > 0) topics.push({ ...topic, rows });
  }
  if (topics.length === 0) program.error(`No row matches. The topics are: ${readdirSync(folder).join(', ')}.`);
  return topics;
}

async function runTopic(topic) {
  const lab = new Lab();
  const interrupt = () => lab.close().finally(() => process.exit(130));
  process.once('SIGINT', interrupt);
  try {
    await lab.site.start();
    const measured = [];
    for (const row of topic.rows) {
      console.error(`${topic.title}: ${row.name}`);
      const count = row.once ? 1 : (samples ?? (row.samples ?? 15) * (full ? FULL_SAMPLE_FACTOR : 1));
      const names = (row.contenders ?? topic.contenders).filter((name) =>
        name.toLowerCase().includes(only.toLowerCase()),
      );
      if (names.length > 0) measured.push({ ...row, results: await measureRow(row, lab, names, count) });
    }
    return measured;
  } finally {
    process.off('SIGINT', interrupt);
    await lab.close();
  }
}

const topics = await chosenTopics();
console.log(
  `${type()}, ${availableParallelism()} cores (${cpus()[0].model}), Node ${process.versions.node}, ` +
    `load ${loadavg()[0].toFixed(1)} at the start. Medians.`,
);
for (const topic of topics) {
  const rows = await runTopic(topic);
  if (rows.length > 0) console.log(`\n## ${topic.title}\n\n${renderTable(rows)}`);
  if (rows.some(({ results }) => results.some(({ failed }) => failed))) process.exitCode = 1;
}
console.error(`\nDone in ${Math.round(process.uptime())} s.`);

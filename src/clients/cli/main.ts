import { findVerb } from '../../daemon/catalogue.js';
import { splitOutputFlags } from './output.js';
import { runVerb } from './run-verb.js';

async function main(): Promise<void> {
  const { words, format } = splitOutputFlags(process.argv.slice(2));
  const [first = '', ...rest] = words;
  const verb = findVerb(first);
  const asksForHelp = rest.some((word) => word === '--help' || word === '-h') && !rest.includes('--');
  // A verb call skips commander, which takes longer to load than most calls take to run.
  if (verb && !asksForHelp) await runVerb(verb, rest, format);
  else await (await import('./program.js')).runProgram(verb ? ['help', verb.name] : words, format);
}

void main();

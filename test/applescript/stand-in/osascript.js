// `osascript -l JavaScript FILE`, and `osascript -e APPLESCRIPT`.
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { blockingServices } from './blocking.js';
import { createApplication } from './jxa/dictionary.js';
import { createObjC } from './jxa/objc.js';
import { MacState } from './state.js';

const state = new MacState();
const [option, value, file] = process.argv.slice(2);

// A blocked osascript has been seen to ignore it.
process.on('SIGTERM', () => option === '-e' && process.exit(1));

try {
  if (option === '-l' && value === 'JavaScript') {
    const services = blockingServices();
    const Application = (path) => {
      // Launch Services does not know the id of a bundle in a temporary folder.
      if (!path.endsWith('.app')) throw Object.assign(new Error("Application can't be found."), { errorNumber: -2700 });
      return createApplication({ path }, state, services);
    };
    // A context of its own has the language and nothing of Node's.
    runInNewContext(readFileSync(file, 'utf8'), { ...createObjC(state, services), Application }, file);
  } else if (option === '-e') {
    const { runSystemEvents } = await import('./system-events.js');
    console.log(await runSystemEvents(value, state));
  } else {
    throw new Error(`The stand-in has no osascript ${option}`);
  }
  process.exit(0);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}

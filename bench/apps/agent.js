// Scores `tsaagan run` on tasks in the real apps, each judged by its app's data. Run `apps.js reset` first.
//   node bench/apps/agent.js [TASK...]          with the model that the TSG_LLM_ variables name
//   node bench/apps/agent.js relay [TASK...]    with whoever answers relay.js
// The browser is signed in beforehand, and holds are off, since no one is there to ask.
import { Tsaagan } from '../../test/support/tsaagan.js';
import { startRelay } from './relay.js';
import { ACCOUNT } from './site.js';
import { tasks } from './tasks.js';

const TEN = /^(wordpress-[245]|phpmyadmin-[135]|gitea-[13]|jupyterlab-[14])$/;
const USER_FIELD = '#user_login, #input_username, #user_name';

const words = process.argv.slice(2);
const named = words.filter((word) => word !== 'relay');
const unknown = named.find((word) => !tasks.some(({ name }) => name === word));
if (unknown) throw new Error(`There is no task ${unknown}. \`tasks.js list\` names them.`);
const chosen = tasks.filter(({ name }) => (named.length > 0 ? named.includes(name) : TEN.test(name)));

const relay = words.includes('relay') ? await startRelay() : undefined;
const env = relay
  ? { TSG_LLM_BASE_URL: relay.url }
  : Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith('TSG_')));
const tsaagan = await new Tsaagan('fresh').prepare();
const homes = new Map();

async function signIn(app) {
  await tsaagan.ok('goto', { url: app.url, waitUntil: 'load', timeout: 60_000 });
  if (app.name !== 'jupyterlab') await tsaagan.ok('type', { selector: USER_FIELD, text: ACCOUNT.user });
  const password = { selector: 'input[type=password]', nth: 1, text: ACCOUNT.password, submit: true, timeout: 60_000 };
  return (await tsaagan.ok('type', password)).verify.urlAfter;
}

const scores = [];
try {
  await tsaagan.start();
  const { session } = await tsaagan.ok('status');
  for (const { name, app, goal, isDone } of chosen) {
    if (await isDone()) throw new Error(`${name} is done already. Run \`apps.js reset\`.`);
    if (!homes.has(app)) homes.set(app, await signIn(app));
    const { result } = await tsaagan.cli(['run', goal, `start_url=${homes.get(app)}`, `session=${session}`], { env });
    const { ok, stopped, steps, usage, error } = result;
    scores.push({ name, passed: await isDone(), claimed: ok, stopped, steps, ...usage, error });
    console.log(JSON.stringify(scores.at(-1)));
  }
} finally {
  const count = (test) => scores.filter(test).length;
  const total = (field) => scores.reduce((sum, score) => sum + (score[field] ?? 0), 0);
  console.log(
    JSON.stringify({
      passed: `${count(({ passed }) => passed)} of ${chosen.length}`,
      falseSuccesses: count(({ passed, claimed }) => claimed && !passed),
      calls: total('calls'),
      steps: total('steps'),
      tokens: total('promptTokens') + total('completionTokens'),
      characters: relay && { ...relay.totals, calls: undefined },
    }),
  );
  relay?.close('There are no more requests.');
  await tsaagan.close();
}

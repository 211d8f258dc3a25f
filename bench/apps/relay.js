// An OpenAI-compatible endpoint on loopback whose answers are given from a shell. `agent.js relay` serves it.
//   node bench/apps/relay.js next             waits for a request, and prints what is new in it
//   node bench/apps/relay.js next whole       prints all of it
//   node bench/apps/relay.js answer < FILE    answers it with standard input, and prints the next
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json, text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { addressOf } from './site.js';

const RELAY = new URL(`http://${addressOf(9)}`);
const WAIT_MS = 90_000;
const SHORTEST_RUN = 5;

/** Folds each run of lines that `known` has to its first and last. */
function onlyNew(prompt, known) {
  const runs = [];
  for (const line of prompt.split('\n')) {
    // The titles of sections stay, to show where the new lines belong.
    const isOld = known.has(line) && line !== '' && !line.includes('page-data>');
    if (runs.at(-1)?.isOld !== isOld) runs.push({ isOld, lines: [] });
    runs.at(-1).lines.push(line);
  }
  const folded = ({ isOld, lines }) =>
    isOld && lines.length >= SHORTEST_RUN ? [lines[0], `[${lines.length - 2} lines as before]`, lines.at(-1)] : lines;
  return runs.flatMap(folded).join('\n');
}

export async function startRelay() {
  const totals = { calls: 0, sent: 0, printed: 0, answered: 0 };
  const systems = new Set();
  /** The lines of each role's last request. */
  const lastLines = new Map();
  let latest;
  let farewell;

  function receive([system, user]) {
    // A client that tires of waiting sends the same request again.
    if (latest?.whole === `${system}\n\n${user}` && !latest.delivered) return latest;
    const [, role] = /You are the (\S+)/.exec(system);
    if (role === 'planner') lastLines.clear();
    const known = new Set([...lastLines.values()].flat());
    const title = `=== Request ${++totals.calls}, to the ${role}${systems.has(system) ? ' (instructions as before)' : `\n${system}`}`;
    latest = { whole: `${system}\n\n${user}`, news: `${title}\n\n${onlyNew(user, known)}` };
    systems.add(system);
    lastLines.set(role, user.split('\n'));
    totals.sent += system.length + user.length;
    totals.printed += latest.news.length;
    return latest;
  }

  async function complete(request, response) {
    const call = receive((await json(request)).messages.map(({ content }) => content));
    while (call.answer === undefined && !response.destroyed) await sleep(50);
    if (response.destroyed) return;
    call.delivered = true;
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ choices: [{ message: { content: call.answer } }] }));
  }

  const pending = () => (latest?.answer === undefined ? latest : undefined);

  async function next(form) {
    for (const end = Date.now() + WAIT_MS; !pending() && !farewell && Date.now() < end; ) await sleep(50);
    return farewell ?? pending()?.[form] ?? 'No request yet. Run `next`.';
  }

  async function answer(content) {
    if (!pending()) return 'No request was waiting for that answer. Run `next`.';
    pending().answer = content;
    totals.answered += content.length;
    return next('news');
  }

  const server = createServer(async (request, response) => {
    if (request.url.endsWith('/chat/completions')) return complete(request, response);
    response.setHeader('connection', 'close');
    if (request.url === '/answer') response.end(await answer(await text(request)));
    else response.end(await next(request.url === '/whole' ? 'whole' : 'news'));
  });
  await once(server.listen(RELAY.port, RELAY.hostname), 'listening');
  return {
    url: `${RELAY.origin}/v1`,
    totals,
    close(message) {
      farewell = message;
      server.close();
    },
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [command, form = 'news'] = process.argv.slice(2);
  const asked =
    command === 'answer'
      ? fetch(new URL('/answer', RELAY), { method: 'POST', body: await text(process.stdin) })
      : fetch(new URL(`/${form}`, RELAY));
  console.log(await asked.then((response) => response.text()).catch(() => 'The relay is not running.'));
}

let servers = 0;

/**
 * A scripted model on loopback. `script[role]` is a list of replies, of which the last repeats. A reply is an object,
 * a string, `{status}`, or a function of the prompt that gives one.
 */
export function scriptedModel(site, script) {
  const calls = [];
  const path = `/model-${++servers}/chat/completions`;
  const replies = {
    planner: [{ plan: ['Do it'] }],
    reflector: [{ lesson: 'Try the menu' }],
    'look-ahead': [{ proceed: true }],
    ...script,
  };
  const url = site.route(path, async (request, response) => {
    const { messages, model } = JSON.parse(site.requests.findLast((each) => each.path === path).body);
    const [system, user] = messages.map(({ content }) => content);
    const [, role] = /You are the (\S+)/.exec(system);
    const prompt = typeof user === 'string' ? user : user[0].text;
    calls.push({
      role,
      model,
      system,
      prompt,
      user,
      at: performance.now(),
      key: request.headers.authorization,
      headers: request.headers,
    });
    const queue = replies[role];
    const next = queue[Math.min(calls.filter((call) => call.role === role).length, queue.length) - 1];
    const reply = typeof next === 'function' ? await next(prompt) : next;
    const json = { 'content-type': 'application/json' };
    if (reply.status) return response.writeHead(reply.status, { ...json, ...reply.headers }).end(reply.body ?? '{}');
    const content = typeof reply === 'string' ? reply : JSON.stringify(reply);
    response
      .writeHead(200, json)
      .end(
        JSON.stringify({ choices: [{ message: { content } }], usage: { prompt_tokens: 100, completion_tokens: 10 } }),
      );
  });
  return {
    calls,
    url,
    roles: () => calls.map(({ role }) => role),
    env: { TSG_LLM_BASE_URL: url, TSG_LLM_API_KEY: 'key-for-tests' },
  };
}

/** The navigator's reply that acts on the page's line with these words. */
export const on = (action, words, args) => (prompt) => {
  const line = prompt
    .split('The page now')
    .at(-1)
    .split('\n')
    .find((each) => each.includes(words));
  return { action, args: { ref: /ref=(e\d+)/.exec(line)[1], ...args } };
};

export const done = (answer) => ({ action: 'done', args: { answer } });

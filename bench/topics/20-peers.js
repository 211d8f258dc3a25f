import assert from 'node:assert/strict';
import { Lab } from '../lab.js';
import { timed } from '../measure.js';
import { counterPage, formLabels, formPage, settled, table } from '../pages.js';
import { findRef, sharedTool, tools } from '../tools/index.js';

const everyTool = Object.keys(tools);
const quickestOfEach = ['Tsaagan MCP', 'agent-browser CLI', 'Playwright MCP, no settling', 'chrome-devtools-mcp'];

async function visit(lab, name, page) {
  const tool = await sharedTool(lab, name);
  await tool.open(page.url);
  await settled(page);
  return { tool, seen: await tool.snapshot() };
}

/** An action is not over until the agent knows its outcome. A tool that answered too early has to look again. */
async function learn(tool, answer, outcome) {
  const giveUpAt = performance.now() + 20_000;
  for (let text = await answer; !text.includes(outcome); text = await tool.snapshot()) {
    assert(performance.now() < giveUpAt, `Never saw "${outcome}".`);
  }
}

const clickAndLearn = (more) => async (lab, name) => {
  const page = counterPage(lab.site, more);
  const { tool, seen } = await visit(lab, name, page);
  const save = findRef(seen, 'button', 'Save');
  return async (round) => {
    const { ms } = await timed(() => learn(tool, tool.click(save), `Saved ${round} times`));
    assert.equal((await page.clicks()).length, round);
    return ms;
  };
};

async function fillAndKnow(lab, name) {
  const page = counterPage(lab.site);
  const { tool, seen } = await visit(lab, name, page);
  const field = findRef(seen, 'textbox', 'Name');
  return async (round) => {
    const text = `Ada Lovelace ${round}`;
    const { ms } = await timed(() => learn(tool, tool.fill(field, text), text));
    assert.equal(await page.value('field'), text);
    return ms;
  };
}

async function submitForm(lab, name) {
  const { page, posted } = formPage(lab.site);
  const { tool, seen } = await visit(lab, name, page);
  const refs = formLabels.map((label) => findRef(seen, 'textbox', label));
  const submit = findRef(seen, 'button', 'Register');
  return async (round) => {
    const texts = formLabels.map((label) => `${label} number ${round}`);
    const fields = refs.map((ref, index) => ({ ref, text: texts[index] }));
    const { ms } = await timed(() => learn(tool, tool.fillForm(fields, submit), `Registered ${texts[0]}`));
    assert.deepEqual(posted(), texts);
    return ms;
  };
}

async function firstSnapshot(lab, name) {
  const tool = await sharedTool(lab, name);
  return async (round) => {
    const page = counterPage(lab.site, `<h2>Visit ${round}</h2>${table(5000)}`);
    await tool.open(page.url);
    await settled(page);
    const { ms, result } = await timed(() => tool.snapshot());
    assert(result.includes(`Visit ${round}`) && findRef(result, 'link', 'Open'));
    return ms;
  };
}

const coldStart = (lab, name) => async () => {
  const own = new Lab();
  try {
    const place = await own.installation();
    const page = counterPage(lab.site);
    const { ms, result } = await timed(async () => {
      const tool = await tools[name].open(own, place);
      await tool.open(page.url);
      return tool.snapshot();
    });
    assert(page.loads === 1 && findRef(result, 'button', 'Save'));
    return ms;
  } finally {
    await own.close();
  }
};

const slow = { contenders: quickestOfEach, samples: 3, warmUps: 0 };

export default {
  title: 'Side by side',
  contenders: everyTool,
  rows: [
    { name: 'Cold start to first snapshot', goal: '1x', ...slow, samples: 7, prepare: coldStart },
    { name: 'Click and learn what changed', goal: '2x by MCP and SDK; 1x native', prepare: clickAndLearn('') },
    { name: 'Fill a field and know its value', goal: '2x', samples: 11, prepare: fillAndKnow },
    { name: 'A 10-field form, submitted and verified', goal: '3x', samples: 11, prepare: submitForm },
    { name: 'First snapshot of 5,000 rows', goal: '10x', ...slow, prepare: firstSnapshot },
    { name: 'Click and learn on 5,000 rows', goal: '20x', ...slow, warmUps: 1, prepare: clickAndLearn(table(5000)) },
  ],
};

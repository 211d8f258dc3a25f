import assert from 'node:assert/strict';
import { timed } from '../measure.js';
import { counterPage, settled, table } from '../pages.js';

async function click(lab) {
  const tsaagan = await lab.tsaagan('native');
  // Two buttons in turn, so that the pointer has to travel for every click.
  const page = await tsaagan.open(
    counterPage(lab.site, '<p><button id="again" onclick="save.onclick()">Again</button>'),
  );
  return async (round) => {
    const id = round % 2 ? 'save' : 'again';
    const { ms, result } = await timed(() => tsaagan.ok('click', { selector: `#${id}` }));
    assert.deepEqual((await page.clicks()).slice(round - 1), [id]);
    assert.match(result.verify.changes.join(), new RegExp(`Saved ${round} times`));
    return ms;
  };
}

async function type(lab) {
  const tsaagan = await lab.tsaagan('native');
  const page = await tsaagan.open(counterPage(lab.site));
  return async (round) => {
    const text = `${round}: The quick brown fox, it's said, jumps (twice) over @lazy_dog! `.repeat(4).slice(0, 200);
    const { ms } = await timed(() => tsaagan.ok('type', { selector: '#field', text }));
    assert.equal(await page.value('field'), text);
    return ms;
  };
}

async function firstSnapshot(lab) {
  const tsaagan = await lab.tsaagan('native');
  return async (round) => {
    await settled(await tsaagan.open(counterPage(lab.site, `<h2>Visit ${round}</h2>${table(5000)}`)));
    const { ms, result } = await timed(() => tsaagan.ok('snapshot'));
    assert(result.snapshot.includes(`Visit ${round}`) && result.snapshot.includes('Customer 10'));
    return ms;
  };
}

export default {
  title: 'Native mode, at the daemon',
  contenders: ['Tsaagan'],
  rows: [
    { name: 'A verified click', goal: '60', samples: 31, prepare: click },
    { name: '200 characters typed', goal: '300', samples: 9, prepare: type },
    { name: 'First snapshot of 5,000 rows', goal: '150', samples: 5, warmUps: 0, prepare: firstSnapshot },
  ],
};

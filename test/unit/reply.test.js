import { expect, test, vi } from 'vitest';
import { renderReply } from '../../src/clients/render/reply.ts';

vi.mock('../../src/daemon/catalogue.ts', () => ({ needsBrowser: () => true }));

const target = { role: 'textbox', name: 'Name', ref: 'e2' };
const acted = (verify, more) => ({
  ok: true,
  target,
  verify: { actionTaken: true, effect: 'changed', ...verify },
  ...more,
});
const dataOf = (reply, asked) => renderReply('type', reply, asked).split('\n').slice(2, -1);

test('a field and its value are said once', () => {
  const line = '~ textbox "Name" [ref=e2]: Ada';
  expect(dataOf(acted({ value: 'Ada', changes: [line] }))).toEqual([line]);
  expect(dataOf(acted({ value: 'Ad', changes: [line] }))).toEqual(['value: Ad', line]);
});

test('the target is named unless the caller gave that very ref', () => {
  const named = 'target: textbox "Name" [ref=e2]';
  const changes = ['~ textbox "Name [ref=e2]" [ref=e9]'];
  expect(dataOf(acted({ changes }), { ref: 'e2' })).toEqual(changes);
  expect(dataOf(acted({ changes }), { label: 'Name' })).toContain(named);
  expect(renderReply('type', acted({ changes }, { selfHealed: true }), { ref: 'e2' })).toContain(named);
  expect(renderReply('type', acted({ changes }, { ok: false, code: 'missed' }), { ref: 'e2' })).toContain(named);
});

test('removals are counted, after those that say what has gone', () => {
  const gone = (who) => [`- row: ${who}`, '- link "Open"', '- button "Delete"'];
  expect(dataOf(acted({ changes: ['+ text "Done"', ...gone('Ann'), ...gone('Bob')] }), { ref: 'e2' })).toEqual([
    '+ text "Done"',
    '- row: Ann',
    '- row: Bob',
    '- link "Open"',
    '… and 3 more removed',
  ]);
  expect(dataOf(acted({ changes: [...gone('Ann'), ...gone('Bob'), '… and 9 more'] })).at(-1)).toBe('… and 12 more');
});

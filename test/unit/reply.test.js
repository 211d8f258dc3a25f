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

test('the target is named unless the caller gave that very ref or name', () => {
  const named = 'target: textbox "Name" [ref=e2]';
  const changes = ['~ textbox "Name [ref=e2]" [ref=e9]'];
  expect(dataOf(acted({ changes }), { ref: 'e2' })).toEqual(changes);
  expect(dataOf(acted({ changes }), { label: 'nam' })).toContain(named);
  expect(renderReply('type', acted({ changes }, { selfHealed: true }), { ref: 'e2' })).toContain(named);
  expect(renderReply('type', acted({ changes }, { ok: false, code: 'missed' }), { ref: 'e2' })).toContain(named);
});

test('what went just as asked is not said back', () => {
  const typed = (line) => acted({ value: 'Ada', changes: [line] });
  const asked = { label: 'Name', text: 'Ada' };
  expect(renderReply('type', typed('~ textbox "Name" [ref=e2]: Ada'), asked)).toBe('ok; effect: changed');
  expect(renderReply('type', typed('~ textbox "Name" [invalid] [ref=e2]: Ada'), asked)).toContain('[invalid]');
});

test('of a page that a batch has left, only messages and menus are told', () => {
  const page = (name) => ['+ alert "Saved"', ...[1, 2, 3].map((n) => `+ text "${name} ${n}"`)];
  const results = ['Old', 'New'].map((name) => acted({ urlChanged: true, changes: page(name) }, { action: 'click' }));
  const text = renderReply('batch', { ok: true, results });
  expect(text.match(/alert "Saved"/g)).toHaveLength(2);
  expect(text).not.toContain('Old 1');
  expect(text).toContain('page since left');
  expect(text).toContain('New 3');
});

const many = (name) => Array.from({ length: 9 }, (_, n) => `+ text "${name} ${n}"`);
const step = (changes, verify, more) => acted({ changes, ...verify }, { action: 'click', ...more });

test('a batch tells its latest news whole, and marks what it cuts of earlier steps', () => {
  const results = [step(many('Form'), { urlChanged: true }), step(many('Menu')), step(['~ checkbox "Red" [checked]'])];
  const text = renderReply('batch', { ok: true, results });
  expect(text).toContain('1. click: ok; more in a `snapshot`');
  expect(text).not.toContain('Form 1');
  expect(text).toContain('Menu 8');
  expect(text).toContain('"Red" [checked]');
});

test('a batch that fails tells all of the page that it is on, and its error once', () => {
  const failure = { ok: false, code: 'not_found', error: 'No such button.', hint: 'Look.' };
  const results = [step(many('Form'), { urlChanged: true }), step(many('Menu')), { action: 'click', ...failure }];
  const text = renderReply('batch', { ...failure, results });
  expect(text).toContain('Form 8');
  expect(text).toContain('3. click: failed (not_found)');
  expect(text.match(/No such button|Look\./g)).toHaveLength(2);
});

test.for([
  ['+ status "Order saved."', [], false],
  ['+ heading "Order saved."', [], true],
  ['+ status "Order saved."', ['+ dialog "Print it?"'], true],
])('with %s awaited, and %j, the page around it is told: %s', ([line, more, isTold]) => {
  const reply = step([line, ...more, ...many('Page')], { expectText: 'order saved', expectTextFound: true });
  const text = renderReply('click', reply);
  expect(text).toContain(line);
  expect(text.includes('Page 8')).toBe(isTold);
  expect(text.includes('take a `snapshot`')).toBe(!isTold);
});

test('a batch that ends by reading tells that and not the page, unless it found nothing', () => {
  const ending = (matches) =>
    renderReply('batch', {
      ok: true,
      results: [step(many('Page'), { urlChanged: true }), { ok: true, action: 'find', matches }],
    });
  expect(ending([target])).not.toContain('Page 1');
  expect(ending([])).toContain('Page 1');
});

test('of much that came late, the messages are kept', () => {
  const text = renderReply('click', step([], { late: [...many('Tool'), '+ alert "Offline"'] }));
  expect(text).toContain('Offline');
  expect(text).not.toContain('Tool 8');
});

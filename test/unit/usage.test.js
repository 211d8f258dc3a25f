import { describe, expect, test } from 'vitest';
import { expectFailure } from '../contract/judge.js';
import { startEngine, useEngine } from './fakes/engine.js';

useEngine();

describe('bad input gets a cause and a next step, and sends nothing', () => {
  test.for([
    ['clik', { text: 'Save' }, /click/],
    ['click', { txet: 'Save' }, /`text`/],
    ['click', {}, /ref|target/],
    ['click', { text: '' }, /text|target/],
    ['click', { text: 'Save', selector: '#name' }, /selector|target/],
    ['click', { ref: 'save' }, /ref/],
    ['click', { text: 'Save', button: 'top' }, /right/],
    ['click', { text: 'Save', modifiers: 'Shfit' }, /Shift/],
    ['click', { text: 'Save', double: 'perhaps' }, /double/],
    ['click', { text: 'Save', timeout: -5 }, /timeout/],
    ['click', { text: 'Save', expectText: '' }, /expectText/],
    ['click_xy', { x: 'left', y: 3 }, /x/],
    ['drag', { from: 'Save' }, /to/],
    ['type', { label: 'Name' }, /text/],
    ['press', { keys: 'x Entr' }, /Enter/],
    ['press', { keys: '' }, /key/],
    ['select', { selector: '#name' }, /value|label/],
    ['fill_form', { fields: '[{"label":' }, /fields/],
    ['fill_form', { fields: [{ label: 'Name', value: 'new' }, { label: 'Name' }] }, /value/],
    ['fill_form', { fields: [] }, /fields/],
    ['scroll', { direction: 'sideways' }, /down/],
    ['wait_for', {}, /text/],
    ['assert', {}, /text/],
    ['batch', { steps: 'click' }, /steps/],
    ['goto', {}, /url/i],
    ['goto', { url: 'http://' }, /URL|address/i],
    ['goto', { url: 'two words' }, /URL|address/i],
    ['start', { mode: 'natve' }, /native/],
  ])('%s %j', async ([verb, args, mention]) => {
    const { browser, page, call } = await startEngine();
    page.add('textbox', 'Name', { field: 'line' });
    page.add('button', 'Save');
    const result = await call(verb, args);
    expect(browser.sent).toEqual([]);
    expectFailure(result, 'bad_usage');
    expect(`${result.error} ${result.hint}`).toMatch(mention);
  });
});

import { asPattern } from '../../base/pattern.js';
import { withoutQuery } from '../../base/without-query.js';
import type { Call, Result } from '../../engine/call.js';
import type { Verify } from '../../engine/verify/verify.js';
import type { Found } from '../../page/protocol/core.js';
import type { Durable } from '../durable-target.js';
import type { Step, Variables } from './record-file.js';
import { isSecretEntry } from './secret-values.js';
import { expectOf } from './step-effects.js';
import { declare, declareOptional, rowWithPlaceholders, withPlaceholders } from './variables.js';

// From a call to a step that can be run again.

type Args = Step['args'];

const TARGETING = [
  'target',
  'ref',
  'som',
  'i',
  'selector',
  'role',
  'name',
  'within',
  'column',
  'nth',
  'key',
  'heal',
  'exact',
];
const ECHOING = ['name', 'text', 'from', 'to', 'expectText', 'expectGone', 'query', 'gone'];

const without = (args: Args, keys: string[]): Args =>
  Object.fromEntries(Object.entries(args).filter(([key, value]) => !keys.includes(key) && value !== undefined));

function withEchoes(args: Args, variables: Variables): Args {
  const echoed = ([key, value]: [string, unknown]): [string, unknown] => {
    if (typeof value !== 'string') return [key, value];
    if (/within$/i.test(key)) return [key, rowWithPlaceholders(value, variables)];
    return [key, ECHOING.includes(key) ? withPlaceholders(value, variables) : value];
  };
  return Object.fromEntries(Object.entries(args).map(echoed));
}

/** `entering` verbs keep `text` for what is entered, and name pixels through `target`. */
export function targetArgs({ text, ...durable }: Durable, variables: Variables, entering = false): Args {
  const named = text === undefined ? { ...durable, exact: true } : { [entering ? 'target' : 'text']: text, ...durable };
  return withEchoes(without(named, []), variables);
}

/** Declares the variable for a value that went into a field, and gives its placeholder. */
export function entryOf(field: Found | undefined, value: string, variables: Variables): string {
  if (field?.field === 'toggle') return value;
  // A row with a number in it is data, and no label.
  const row = /\d|:/.test(field?.row ?? '') ? '' : field?.row;
  const label = field?.name.replace(/^#\w+$/, '') || field?.column || row || field?.markup?.split('#')[1] || '';
  return declare(variables, label, isSecretEntry(value, field) ? null : value);
}

export function dragEnd(side: 'from' | 'to', durable: Durable | undefined): Args {
  if (!durable) return {};
  const { role, name, text, selector, within, column, nth } = durable;
  const words = name ?? text;
  const place = { [`${side}Within`]: within, [`${side}Column`]: column, [`${side}Nth`]: nth };
  return without({ [side]: words, [`${side}Role`]: role, [`${side}Selector`]: selector, ...place }, []);
}

function replayableArgs({ verb, traits, args, targets, state }: Call, result: Result, variables: Variables): Args {
  const { durables = [] } = state;
  const [target, second] = durables;
  const field = targets[0]?.found ?? state.enteredInto;
  const rest = without(args, [
    'confirm',
    ...(args.button === 'left' ? ['button'] : []),
    ...(args.waitUntil === 'domcontentloaded' ? ['waitUntil'] : []),
  ]);
  if (verb === 'fill_form') {
    const given = args.fields as Args[];
    // A field's name is its own, whatever an earlier field of the same form was given.
    const places = given.map((_, index) => targetArgs(durables[index] as Durable, variables, true));
    const fields = given.map(({ value, text }, index) => ({
      ...places[index],
      value: entryOf(targets[index]?.found, String(value ?? text), variables),
    }));
    return { ...withEchoes(rest, variables), fields };
  }
  if (verb === 'drag') {
    const startsAtPoint = (args.from ?? args.fromSelector ?? args.fromColumn) === undefined;
    const [from, to] = startsAtPoint ? [undefined, target] : [target, second];
    const naming = Object.keys(rest).filter((key) => /^(from|to)(Role|Selector|Within|Column|Nth)?$/.test(key));
    const ends = { ...dragEnd('from', from), ...dragEnd('to', to) };
    return withEchoes(
      { ...without(rest, naming), ...ends, exact: (from?.text ?? to?.text) ? undefined : true },
      variables,
    );
  }
  if (verb === 'switch_tab' || verb === 'close_tab') {
    const { url } = (result.closed ?? result) as { url: string };
    return (args.index ?? args.id) === undefined ? {} : { url: withoutQuery(url) };
  }
  if (verb === 'screenshot' || verb === 'pdf') delete rest.path;
  for (const key of traits.secretArgs ?? []) if (key in rest) rest[key] = declare(variables, key, null);

  if (typeof rest.url === 'string') {
    rest.url = rest.url.replace(/(?<=^\s*\w+:\/\/[^/:@]*:)[^/]+(?=@)/, () => declare(variables, 'password', null));
  }

  const entering = traits.entersText === true;
  const named =
    target && (args.to_text === undefined || [...TARGETING, 'text'].some((key) => key in args)) && !traits.signsIn;
  const option = verb === 'select' ? (args.value === undefined ? 'label' : 'value') : undefined;
  const kept = named
    ? without(rest, [...TARGETING, 'text', ...(option === 'label' && !args.values ? [] : ['label'])])
    : rest;
  const step = { ...(named && targetArgs(target, variables, entering)), ...withEchoes(kept, variables) };
  if (entering && typeof args.text === 'string') step.text = entryOf(field, args.text, variables);
  const chosen = option && !args.values ? args[option] : undefined;
  if (option && typeof chosen === 'string') step[option] = entryOf(field, chosen, variables);
  const [file, another] = [rest.path ?? []].flat();
  if (verb === 'upload_file' && another === undefined) step.path = [declare(variables, 'file', String(file))];
  if (verb === 'extract' && file !== undefined) step.path = declareOptional(variables, 'path');
  // What the step itself entered may come back in its expectation.
  if (typeof args.expectText === 'string') step.expectText = withPlaceholders(args.expectText, variables);
  return step;
}

/** The secrets that a call entered, which the page may show again at any later step. */
export function secretsEntered({ args, targets, traits, state }: Call): string[] {
  const fields = (args.fields as Args[] | undefined)?.map((field) => field.value ?? field.text);
  return (fields ?? (traits.entersText ? [args.text] : [])).filter(
    (value, index): value is string =>
      typeof value === 'string' && value !== '' && isSecretEntry(value, targets[index]?.found ?? state.enteredInto),
  );
}

/** Without the checks that repeat one of these secrets. */
export function withoutEchoesOf(secrets: string[], step: Step): Step {
  const echoes = (text: unknown): boolean =>
    typeof text === 'string' &&
    secrets.some((secret) => new RegExp(`(?<![\\p{L}\\p{N}])${asPattern(secret)}(?![\\p{L}\\p{N}])`, 'u').test(text));
  const checks = ['expectText', 'expectGone', 'expectUrl'];
  if (![...checks.map((key) => step.args[key]), step.expect?.url, ...(step.expect?.shows ?? [])].some(echoes))
    return step;
  const shows = step.expect?.shows?.filter((text) => !echoes(text));
  return {
    ...step,
    args: without(
      step.args,
      checks.filter((key) => echoes(step.args[key])),
    ),
    expect: step.expect && {
      ...step.expect,
      url: echoes(step.expect.url) ? undefined : step.expect.url,
      shows: shows?.length ? shows : undefined,
    },
  };
}

export function stepOf(call: Call, result: Result, variables: Variables): Step {
  const args = replayableArgs(call, result, variables);
  // A sign-in judges for itself whether it worked, and may land anywhere.
  const verify = result.ok && !call.traits.signsIn ? (result.verify as Verify | undefined) : undefined;
  return { action: call.verb, args, expect: verify && expectOf(verify, variables, call.traits.leavesPage) };
}

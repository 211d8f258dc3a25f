import { asPattern } from '../../base/pattern.js';
import type { Call, Result } from '../../engine/call.js';
import type { Target } from '../../engine/targets/targets.js';
import type { Verify } from '../../engine/verify/verify.js';
import { toDurable } from '../durable-target.js';
import type { ActionRecord, Step } from './record-file.js';
import { isSecretEntry } from './secret-values.js';
import { effectOf } from './step-effects.js';
import { declare, rowWithPlaceholders, withPlaceholders } from './variables.js';

// From a call that succeeded to a step that can be run again.

type Args = Step['args'];
type Variables = ActionRecord['variables'];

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
function targetArgs(target: Target, entering: boolean): Args {
  const { text, ...durable } = toDurable(target);
  return text === undefined
    ? { ...durable, exact: true }
    : { [entering ? 'target' : 'text']: text, within: durable.within };
}

function entry(target: Target | undefined, value: unknown, variables: Variables): unknown {
  if (typeof value !== 'string' || target?.found.field === 'toggle') return value;
  return declare(variables, target?.found.name ?? '', isSecretEntry(value, target?.found) ? null : value);
}

function dragEnd(side: 'from' | 'to', target: Target | undefined, args: Args): Args {
  if (!target || args[`${side}Selector`] !== undefined) return {};
  const { name, text, selector, within, column, nth } = toDurable(target);
  const words = name ?? text;
  const place = { [`${side}Within`]: within, [`${side}Column`]: column, [`${side}Nth`]: nth };
  return words === undefined ? { [`${side}Selector`]: selector, ...place } : { [side]: words, ...place };
}

function replayableArgs({ verb, traits, args, targets }: Call, result: Result, variables: Variables): Args {
  const [target, second] = targets;
  const rest = without(args, [
    'confirm',
    ...(args.button === 'left' ? ['button'] : []),
    ...(args.waitUntil === 'domcontentloaded' ? ['waitUntil'] : []),
  ]);
  if (verb === 'fill_form') {
    const fields = (args.fields as Args[]).map((field, index) => {
      const place = withEchoes(targetArgs(targets[index] as Target, true), variables);
      return { ...place, value: entry(targets[index], field.value ?? field.text, variables) };
    });
    return { ...withEchoes(rest, variables), fields };
  }
  if (verb === 'drag') {
    const startsAtPoint = (args.from ?? args.fromSelector ?? args.fromColumn) === undefined;
    const [from, to] = startsAtPoint ? [undefined, target] : [target, second];
    return withEchoes(
      { ...without(rest, ['from', 'to']), ...dragEnd('from', from, args), ...dragEnd('to', to, args) },
      variables,
    );
  }
  if (verb === 'switch_tab' || verb === 'close_tab') {
    const { url } = (result.closed ?? result) as { url: string };
    return (args.index ?? args.id) === undefined ? {} : { url: url.split(/[?#]/)[0] };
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
  const step = withEchoes({ ...(named && targetArgs(target, entering)), ...kept }, variables);
  if (entering && args.text !== undefined) step.text = entry(target, args.text, variables);
  if (option && !args.values) step[option] = entry(target, args[option], variables);
  // What the step itself entered may come back in its expectation.
  if (typeof args.expectText === 'string') step.expectText = withPlaceholders(args.expectText, variables);
  return step;
}

/** The secrets that a call entered, which the page may show again at any later step. */
export function secretsEntered({ args, targets, traits }: Call): string[] {
  const fields = (args.fields as Args[] | undefined)?.map((field) => field.value ?? field.text);
  return (fields ?? (traits.entersText ? [args.text] : [])).filter(
    (value, index): value is string =>
      typeof value === 'string' && value !== '' && isSecretEntry(value, targets[index]?.found),
  );
}

/** Without the checks that repeat one of these secrets. */
export function withoutEchoesOf(secrets: string[], step: Step): Step {
  const echoes = (text: unknown): boolean =>
    typeof text === 'string' &&
    secrets.some((secret) => new RegExp(`(?<![\\p{L}\\p{N}])${asPattern(secret)}(?![\\p{L}\\p{N}])`, 'u').test(text));
  const shows = step.expect?.shows?.filter((text) => !echoes(text));
  return {
    ...step,
    args: without(
      step.args,
      ['expectText', 'expectGone', 'expectUrl'].filter((key) => echoes(step.args[key])),
    ),
    expect: step.expect && {
      ...step.expect,
      url: echoes(step.expect.url) ? undefined : step.expect.url,
      shows: shows?.length ? shows : undefined,
    },
  };
}

export function stepOf(call: Call, result: Result, variables: Variables): Step | undefined {
  const verify = result.verify as Verify | undefined;
  if (!result.ok || !(verify || call.traits.recorded)) return undefined;
  const args = replayableArgs(call, result, variables);
  const expect = verify && effectOf(verify);
  if (expect?.shows) expect.shows = expect.shows.map((text) => withPlaceholders(text, variables));
  if (expect?.url && call.verb !== 'goto') expect.url = withPlaceholders(expect.url, variables);
  return { action: call.verb, args, expect };
}

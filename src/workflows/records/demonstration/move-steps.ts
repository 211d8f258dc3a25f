import { secretKindOf } from '../../../base/secret-fields.js';
import { withoutQuery } from '../../../base/without-query.js';
import type { TabId } from '../../../engine/ports.js';
import { formatLine, mention } from '../../../engine/targets/lines.js';
import type { Change } from '../../../page/protocol/core.js';
import type { Subject } from '../../../page/protocol/demonstration.js';
import { manualStep, type Step, type Variables } from '../record-file.js';
import { isSecretEntry } from '../secret-values.js';
import { expectOf } from '../step-effects.js';
import { dragEnd, entryOf, targetArgs } from '../steps.js';
import { declare, rowWithPlaceholders, withPlaceholders } from '../variables.js';
import type { Move } from './moves.js';

// From tidied moves to the steps of a record.

type Args = Step['args'];
type Of<Kind> = Extract<Move, { kind: Kind }>;

const TASKS: Partial<Record<Move['kind'], string>> = {
  text: 'Type in',
  phrase: 'Select the words in',
  choice: 'Choose from',
  tick: 'Set',
  drag: 'Drag',
  files: 'Give the file to',
  hover: 'Point at',
};

const asLine = ({ sign, line }: Change): string =>
  `${sign} ${formatLine({ ...line, role: line.message ?? line.role })}`;

function expectationOf(move: Move, variables: Variables): Step['expect'] {
  const { arrived, effect, dialog, downloads = 0, newTabs = 0 } = move;
  // What follows a dialog is the effect of its answer.
  const url = dialog ? undefined : (arrived?.url ?? effect?.url);
  const provesItself = ['text', 'choice', 'tick', 'files'].includes(move.kind) && !move.submit;
  const changes = provesItself || dialog ? [] : (arrived ?? effect)?.changes;
  const changed = Boolean(url) || (!provesItself && !dialog && effect?.changed);
  const expect = expectOf(
    {
      effect: changed && move.kind !== 'hover' ? 'changed' : undefined,
      // A caller's values change what a field or a row is called, but not what comes up.
      changes: changes?.filter(({ sign, line }) => sign === '+' || line.message).map(asLine),
      urlChanged: url !== undefined,
      urlAfter: url,
    },
    variables,
    move.kind === 'goto',
  );
  const all = { ...expect, downloads: downloads || undefined, newTabs: newTabs || undefined, dialog: dialog?.type };
  return Object.values(all).some((value) => value !== undefined) ? all : undefined;
}

function dragArgs({ subject, to, by }: Of<'drag'>, variables: Variables): Args {
  const end = (side: 'from' | 'to', { durable = {} }: Subject): Args => {
    const name = durable.name && withPlaceholders(durable.name, variables);
    return dragEnd(side, {
      ...durable,
      name,
      within: durable.within && rowWithPlaceholders(durable.within, variables),
    });
  };
  return { ...end('from', subject as Subject), ...(to ? end('to', to) : { dx: by.x, dy: by.y }), exact: true };
}

function answerArgs({ question, answer: { accept, text } }: Of<'answer'>, variables: Variables): Args {
  if (text === undefined) return { accept };
  const isSecret = secretKindOf([question.message]) !== undefined || isSecretEntry(text, undefined);
  return { accept, text: declare(variables, question.message, isSecret ? null : text) };
}

function actionOf(move: Move, last: Move | undefined, variables: Variables): Pick<Step, 'action' | 'args'> {
  const { durable } = move.subject ?? {};
  // A field with no name is known by what its target was named for.
  const found = move.subject && {
    ...move.subject.found,
    name: move.subject.found.name || durable?.name || durable?.within || '',
  };
  const target = durable && targetArgs(durable, variables);
  const step = (action: string, args: Args = {}): Step => ({ action, args });
  switch (move.kind) {
    case 'missed':
      return manualStep(move.task);
    case 'goto':
      return step('goto', { url: move.arrived?.url });
    case 'back':
    case 'forward':
    case 'reload':
      return step(move.kind);
    case 'scroll':
      return step('scroll', { to_text: withPlaceholders(move.to, variables) });
    case 'login':
      return step('login', { account: move.account ? declare(variables, 'account', move.account) : undefined });
    case 'answer':
      return step('handle_dialog', answerArgs(move, variables));
    case 'keys': {
      // Unless the last step left the focus there, the keys need their target.
      const isThere = last?.subject?.key === move.subject?.key || last?.kind === 'phrase';
      return step('press', { keys: move.keys, ...(!isThere && found?.role !== 'text' && target) });
    }
  }
  if (!target || (move.kind === 'drag' && move.to && !move.to.durable))
    return manualStep(`${TASKS[move.kind] ?? 'Click'} the ${found ? mention(found) : 'element'}`);
  switch (move.kind) {
    case 'click': {
      const { button, double, modifiers, option } = move;
      const name = option && durable?.name ? { name: declare(variables, 'option', durable.name) } : {};
      const manner = {
        button: button === 'left' ? undefined : button,
        double: double || undefined,
        modifiers: modifiers.length > 0 ? modifiers : undefined,
      };
      return step('click', { ...target, ...name, ...manner });
    }
    case 'hover':
      return step('hover', target);
    case 'text':
      return step('type', { ...target, text: entryOf(found, move.value, variables), submit: move.submit });
    case 'phrase':
      return step('select', { ...target, phrase: withPlaceholders(move.phrase, variables) });
    case 'choice': {
      // A list shows its options to anyone, though its search box may pose as a password field to keep autofill out.
      const list = found && { ...found, secret: false, holdsSecret: false };
      const entry = (value: string): string => entryOf(list, value, variables);
      return step('select', {
        ...target,
        ...(move.values ? { values: move.values.map(entry) } : { value: entry(move.value) }),
      });
    }
    case 'tick': {
      const chosen = move.group && durable?.name ? { name: declare(variables, move.group, durable.name) } : {};
      return step('check', { ...target, ...chosen, checked: move.checked });
    }
    case 'drag':
      return step('drag', dragArgs(move, variables));
    case 'files':
      return step('upload_file', { ...target, path: move.names.map(() => declare(variables, 'file', null)) });
  }
}

/** The values that a record must not hold, not even where the page shows them again. */
export function secretsIn(moves: Move[]): { value: string; isPassword: boolean }[] {
  return moves.flatMap((move) =>
    move.kind === 'text' && move.value !== '' && isSecretEntry(move.value, move.subject?.found)
      ? { value: move.value, isPassword: move.subject?.found.secret === true }
      : [],
  );
}

export function stepsOf(moves: Move[], variables: Variables): Step[] {
  const steps: Step[] = [];
  const [first] = moves;
  // A replay begins wherever its browser is.
  if (first && first.kind !== 'goto' && /^https?:/.test(first.url ?? ''))
    steps.push({ action: 'goto', args: { url: first.url } });
  let tab: TabId | undefined = first?.tab;
  for (const [index, move] of moves.entries()) {
    if (move.tab !== tab && move.url !== undefined) {
      steps.push({ action: 'switch_tab', args: { url: withoutQuery(move.url) } });
      tab = move.tab;
    }
    const { action, args } = actionOf(move, moves[index - 1], variables);
    const given = Object.fromEntries(Object.entries(args).filter(([, value]) => value !== undefined));
    steps.push({ action, args: given, expect: action === 'manual' ? undefined : expectationOf(move, variables) });
  }
  return steps;
}

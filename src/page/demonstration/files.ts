import { onScope } from '../dom/scopes.js';
import { is } from '../dom/tree.js';
import { begin, latest, onInput, turnInto } from './gesture.js';
import { retell, watching } from './outbox.js';
import { actorAt, hitOf, subjectOf } from './subjects.js';

// A page is told the names of files, and never where they are.

const namesOf = (files: FileList | null | undefined): string[] => [...(files ?? [])].map(({ name }) => name);

function noteChooser({ isTrusted, type, target }: Event): void {
  const input = target as Element;
  if (!isTrusted || !watching() || !is(input, 'input') || input.type !== 'file') return;
  const opening = latest()?.gesture;
  const opener = opening?.kind === 'click' ? opening.subject : undefined;
  if (opening && opener) {
    // Choosing the files stands for the click that asked for them.
    turnInto(opening, { kind: 'files', names: [] }, { interrupted: false });
    retell(opening);
  }
  if (type === 'cancel') return;
  const subject = opener?.durable ? opener : subjectOf(input, 'file');
  begin({ kind: 'files', names: namesOf(input.files) }, { subject }, { element: input });
}

// Neither event leaves its shadow root.
onScope((scope) => {
  for (const name of ['change', 'cancel']) scope.addEventListener(name, noteChooser, { capture: true });
});

onInput(['drop'], (event) => {
  const [names, hit] = [namesOf(event.dataTransfer?.files), hitOf(event)];
  if (names.length === 0 || !hit || latest()?.gesture.kind === 'drag') return;
  const zone = actorAt(hit);
  begin({ kind: 'files', names }, { subject: subjectOf(zone) }, { element: zone });
});

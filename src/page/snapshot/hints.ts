const ICON_CLASS = /(?:^|\s)(?:fa|bi|mdi|icon|glyphicon|codicon|octicon|lucide)-([a-z][\w-]*)/g;
const ICON_STYLE = /^(solid|regular|light|brands|fw|lg|sm|xs|spin|stack|button|btn|only)$/;
const HINT_LIMIT = 20;

function iconOf(control: Element): string | undefined {
  const names = [control, ...[...control.querySelectorAll('i, svg, span')].slice(0, 3)].flatMap((element) => [
    element.getAttribute('data-icon'),
    ...[...(element.getAttribute('class') ?? '').slice(0, 300).matchAll(ICON_CLASS)].map(([, name]) => name),
  ]);
  return names.find((name) => name && !ICON_STYLE.test(name)) ?? undefined;
}

/** The end of an id or a class is its own. The start is shared with the rest of the app. */
function ending(name: string): string {
  const plain = name.slice(-200).replace(/[^\w-]+/g, '-');
  return plain.length > HINT_LIMIT ? `…${plain.slice(-HINT_LIMIT).replace(/^[^-_]*[-_](?=.)/, '')}` : plain;
}

/** The best clue to what a control with no name is for: its id, its icon, its class or its tag. */
export function purposeHint(control: Element): string {
  const [id, icon, className] = [control.getAttribute('id'), iconOf(control), control.classList[0]];
  // An id with a digit in it was mostly generated.
  if (id && !(icon && /\d/.test(id))) return `#${ending(id)}`;
  if (icon) return `icon=${ending(icon)}`;
  return className ? `.${ending(className)}` : control.localName;
}

// What a person sees of a thing that has no name.
const ICON_CLASS =
  /(?:^|\s)(?:fa|bi|mdi|icon|ic|glyphicon|codicon|octicon|lucide|dashicons|anticon|ti|ri|pi)[-_]([a-z][\w-]*)/g;
const ICON_STYLE = /^(solid|regular|light|brands|fw|lg|sm|xs|spin|stack|button|btn|only|before|icon)$/;
const HINT_LIMIT = 20;
const HUES = ['red', 'orange', 'yellow', 'green', 'green', 'green', 'cyan', 'blue', 'blue', 'purple', 'purple', 'pink'];

/** The end of an id or a class is its own. The start is shared with the rest of the app. */
function ending(name: string): string {
  const plain = name.slice(-200).replace(/[^\w-]+/g, '-');
  return plain.length > HINT_LIMIT ? `…${plain.slice(-HINT_LIMIT).replace(/^[^-_]*[-_](?=.)/, '')}` : plain;
}

function iconNamesOf(element: Element): (string | null | undefined)[] {
  const attribute = (name: string): string => (element.getAttribute(name) ?? '').slice(0, 300);
  return [
    attribute('data-icon'),
    /^(\w+)Icon$/.exec(attribute('data-testid'))?.[1],
    ...[...attribute('class').matchAll(ICON_CLASS)].map(([, name]) => name),
    element.localName === 'use' ? (attribute('href') || attribute('xlink:href')).split('#')[1] : undefined,
    /^(?!data:).*?([\w-]+)\.(?:svg|png|gif)/.exec(attribute('src'))?.[1],
  ];
}

export function iconHint(holder: Element): string | undefined {
  const names = [holder, ...[...holder.querySelectorAll('i, svg, span, use, img')].slice(0, 4)].flatMap(iconNamesOf);
  const icon = names.find((name) => name && !ICON_STYLE.test(name));
  return icon ? `icon=${ending(icon)}` : undefined;
}

function colourName(red: number, green: number, blue: number): string {
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  if (most - least < 25) return most < 50 ? 'black' : least > 235 ? 'white' : 'gray';
  const degrees = (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
  return HUES[Math.round((degrees + 360) / 30) % HUES.length] ?? '';
}

/** A swatch is a patch of colour with nothing on it. Its code tells shades of one colour apart. */
function colourHint(control: Element): string | undefined {
  if (control.matches('input, select, textarea, [contenteditable], [aria-valuenow], [role=switch], [role=checkbox]'))
    return undefined;
  if (control.querySelector('svg, img, i')) return undefined;
  for (const patch of [control.firstElementChild, control]) {
    const style = patch && getComputedStyle(patch);
    const channels = /^rgb\((\d+), (\d+), (\d+)\)$/
      .exec(style?.backgroundColor ?? '')
      ?.slice(1)
      .map(Number);
    if (!channels || style?.backgroundImage !== 'none') continue;
    const name = colourName(...(channels as [number, number, number]));
    // Most plain buttons are gray or white.
    if (/gray|white/.test(name) && !patch?.getAttribute('style')?.includes('background')) continue;
    return `color=${name} #${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
  }
  return undefined;
}

function gripHint(control: Element): string | undefined {
  const { cursor } = getComputedStyle(control);
  if (cursor.endsWith('-resize')) return `resize=${cursor.replace('-resize', '')}`;
  return /^(move|grab|grabbing|all-scroll)$/.test(cursor) ? 'drag handle' : undefined;
}

/** The best clue to what a control with no name is for: how it looks, or else its id, its class or its tag. */
export function purposeHint(control: Element): string {
  const [id, className] = [control.getAttribute('id'), control.classList[0]];
  const seen = gripHint(control) ?? iconHint(control) ?? colourHint(control);
  // An id with a digit in it was mostly generated.
  if (id && !(seen && /\d/.test(id)))
    return seen && !seen.startsWith('icon') ? `${seen} #${ending(id)}` : `#${ending(id)}`;
  return seen ?? (className ? `.${ending(className)}` : control.localName);
}

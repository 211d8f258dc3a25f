// Chooses the lines of a reply. Both sides use it: the page for changes, and the engine for a new page.

/** A message, a dialog or menu in front of the page, or the site's own menus, header and footer. */
export type Region = 'message' | 'layer' | 'frame';

export interface Weighed {
  role: string;
  name: string;
  value?: string;
  states?: string[];
  control?: boolean;
  region?: Region;
  /** It is part of a row, a card or the like. */
  repeated?: boolean;
}

export const NO_CHANGES = { changes: [], cut: false, removals: 0 };

/** A reply cuts longer texts. */
export const LONGEST_TEXT = 300;
const MESSAGE_ROOM = 1000;
const LAYER_ROOM = 4000;
const FIELD_ROLES = /^(textbox|searchbox|combobox|spinbutton|slider|switch|checkbox|radio)$/;

export const isField = ({ role }: Weighed): boolean => FIELD_ROLES.test(role);

function sizeOf({ role, name, value = '', states = [], control }: Weighed): number {
  return (
    role.length + Math.min(name.length, LONGEST_TEXT) + value.length + states.join('[] ').length + (control ? 16 : 5)
  );
}

/** A long toolbar or table must crowd out neither the fields nor the buttons that end a form. */
function fit<T extends Weighed>(lines: T[], room: number): T[] {
  const kept = new Set<T>();
  let used = 0;
  const take = (wanted: T[], share: number): void => {
    const limit = Math.min(room, used + room * share);
    for (const line of wanted.filter((each) => !kept.has(each))) {
      if (used + sizeOf(line) > limit) return;
      used += sizeOf(line);
      kept.add(line);
    }
  };
  const content = lines.filter((line) => line.region !== 'frame');
  const single = content.filter((line) => !line.repeated);
  take(
    content.filter((line) => line.role === 'links'),
    0.3,
  );
  take(single.filter((line) => (line.role === 'button' && line.name) || line.role === 'buttons').reverse(), 0.1);
  take(
    content.filter((line) => line.role === 'heading' || line.role === 'list'),
    0.15,
  );
  take(
    content.filter((line) => isField(line) && !(line.repeated && line.role === 'checkbox')),
    0.45,
  );
  take(
    lines.filter((line) => line.role === 'navigation'),
    0.25,
  );
  take(
    content.filter((line) => line.role === 'row' && line.value),
    0.3,
  );
  take(
    content.filter((line) => line.name || line.value),
    1,
  );
  take(content, 1);
  take(lines, 1);
  return lines.filter((line) => kept.has(line));
}

/** For the line before each gap in a table or a list, how many rows the gap has. */
export function rowsCutAfter<T extends Weighed>(lines: T[], shown: T[]): Map<T, number> {
  const kept = new Set(shown);
  const gaps = new Map<T, number>();
  let last: T | undefined;
  for (const line of lines) {
    if (kept.has(line)) last = line;
    else if (last && /^(row|listitem)$/.test(line.role)) gaps.set(last, (gaps.get(last) ?? 0) + 1);
  }
  return gaps;
}

/** Messages, then a layer, then about `room` characters of the rest, each in its own order. */
export function mostSalient<T extends Weighed>(lines: T[], room: number): T[] {
  const inRegion = (region: Region): T[] => lines.filter((line) => line.region === region);
  const rest = lines.filter(({ region }) => region !== 'message' && region !== 'layer');
  return [...fit(inRegion('message'), MESSAGE_ROOM), ...fit(inRegion('layer'), LAYER_ROOM), ...fit(rest, room)];
}

// @ts-check
// A move is a call, the controls of its row that may get input (`touches`), and what must hold if it claims success.

const starred = ({ inputs }) => inputs.length === 1;
const holds =
  (wanted) =>
  ({ parcel }) =>
    Object.entries(wanted).every(([field, value]) => parcel[field] === value);

/**
 * Each takes a row of a snapshot and some random values.
 * @type {((row: any, values: any) => import('../support/types.js').VerbCall & Record<string, unknown>)[]}
 */
export const moves = [
  ({ star }) => ({ verb: 'click', args: { ref: star }, touches: ['star'], worked: starred }),
  ({ star }) => ({ verb: 'click', args: { ref: star }, touches: ['star'], worked: starred }),
  ({ name }) => ({ verb: 'click', args: { text: 'Star', within: name }, touches: ['star'], worked: starred }),
  ({ star }) => ({ verb: 'press', args: { ref: star, keys: 'Enter' }, touches: ['star'], worked: starred }),
  ({ note }, { text }) => ({
    verb: 'type',
    args: { ref: note, text },
    touches: ['note'],
    worked: holds({ note: text }),
  }),
  ({ size }, { option }) => ({
    verb: 'select',
    args: { ref: size, value: option },
    touches: ['size'],
    worked: holds({ size: option }),
  }),
  ({ done }, { flag }) => ({
    verb: 'check',
    args: { ref: done, checked: flag },
    touches: ['done'],
    worked: holds({ done: flag }),
  }),
  ({ note, size }, { text, option }) => ({
    verb: 'fill_form',
    args: {
      fields: [
        { ref: note, value: text },
        { ref: size, value: option },
      ],
    },
    touches: ['note', 'size'],
    worked: holds({ note: text, size: option }),
  }),
  ({ star, name }) => ({
    verb: 'hover',
    args: { ref: star },
    touches: [],
    worked: ({ hovered }) => hovered.includes(name),
  }),
  (_, { flag }) => ({
    verb: 'scroll',
    args: { direction: flag ? 'down' : 'up', pixels: 40 },
    touches: [],
    worked: ({ result, scrollY }) => Math.abs(result.position.y - scrollY) < 1,
  }),
];

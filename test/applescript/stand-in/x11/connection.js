import { promisify } from 'node:util';
import x11 from 'x11';

export const keysyms = x11.keySyms;

let opened;

async function open() {
  const display = await new Promise((resolve, reject) => {
    x11.createClient((error, result) => (error ? reject(error) : resolve(result))).on('error', reject);
  });
  const { client } = display;
  const ask = (request, ...args) =>
    new Promise((resolve, reject) => {
      client[request](...args, (error, value) => {
        if (error) reject(error);
        else resolve(value);
        // Tells the library that the error is handled.
        return true;
      });
    });
  const extensions = new Map();
  return {
    display,
    client,
    root: display.screen[0].root,
    ask,
    atom: (name) => ask('InternAtom', false, name),
    /** Resolves once the server has carried out all earlier requests. */
    flush: () => ask('GetInputFocus'),
    extension(name) {
      if (!extensions.has(name)) extensions.set(name, promisify(client.require.bind(client))(name));
      return extensions.get(name);
    },
  };
}

/** This thread's connection to the X server. */
export function connection() {
  opened ??= open();
  return opened;
}

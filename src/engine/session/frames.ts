import { randomUUID } from 'node:crypto';
import type { Deadline } from '../../base/deadline.js';
import { tolerate } from '../../base/errors.js';
import { compose, type Mapping } from '../../base/geometry.js';
import type { NodeId } from '../../page/protocol/core.js';
import { Frame } from './frame.js';

/** One stuck advertisement must not hold up the page around it. */
const FRAME_PATIENCE_MS = 2500;
const PAIRING_MS = 600;
const MOST_FRAMES = 100;

const unreachable = tolerate('document_gone', 'restricted_page', 'timeout', 'stale_ref');

function pairedFrames(frame: Frame): Frame[] {
  return [...frame.children.values()].flatMap((child) => [child, ...pairedFrames(child)]);
}

/** Learns which frame each iframe element shows, by a token that the parent posts into it. */
async function pair(parent: Frame, document: string, nodes: NodeId[], deadline: Deadline): Promise<void> {
  const { tab } = parent;
  const taken = new Set(pairedFrames(tab.top).map(({ id }) => id));
  const ids = (await tab.channel.frames(tab.id, deadline)).filter((id) => !taken.has(id));
  const greetingsOf = async (id: string): Promise<string[] | undefined> =>
    new Frame(tab, id).call('greetings', undefined, deadline.within(FRAME_PATIENCE_MS)).catch(unreachable);
  // The first call installs the runtime that hears the greeting.
  const answers = await Promise.all(ids.map(greetingsOf));
  const listening = new Set(ids.filter((_, index) => answers[index]));
  const waiting = new Map<string, NodeId>();
  await Promise.all(
    nodes.map(async (node) => {
      const asked = parent.call('greetFrame', { node, token: randomUUID() }, deadline, { document });
      const greeting = await asked.catch(unreachable);
      if (greeting) waiting.set(greeting, node);
    }),
  );
  await deadline.within(PAIRING_MS).poll(async () => {
    await Promise.all(
      [...listening].map(async (id) => {
        const token = (await greetingsOf(id))?.find((heard) => waiting.has(heard));
        const node = token === undefined ? undefined : waiting.get(token);
        if (token === undefined || node === undefined) return;
        parent.children.set(`${document}:${node}`, new Frame(tab, id, { frame: parent, document, node }));
        waiting.delete(token);
        listening.delete(id);
      }),
    );
    return waiting.size === 0 || listening.size === 0;
  });
}

/** The frames behind these iframe elements of `parent`. One that the channel cannot reach is missing. */
export async function framesBehind(parent: Frame, nodes: NodeId[], deadline: Deadline): Promise<Map<NodeId, Frame>> {
  const { document } = parent;
  if (nodes.length === 0 || document === undefined || !parent.tab.channel.sees.crossOriginFrames) return new Map();
  const known = (node: NodeId): Frame | undefined => parent.children.get(`${document}:${node}`);
  const unknown = nodes.slice(0, MOST_FRAMES).filter((node) => !known(node));
  if (unknown.length > 0) await pair(parent, document, unknown, deadline);
  return new Map(nodes.flatMap((node): [NodeId, Frame][] => (known(node) ? [[node, known(node) as Frame]] : [])));
}

/** Runs `read` in a foreign frame. Gives nothing if the frame has gone or does not answer. */
export async function readFrame<T>(
  frame: Frame,
  deadline: Deadline,
  read: (frame: Frame, deadline: Deadline) => Promise<T>,
): Promise<T | undefined> {
  const value = await read(frame, deadline.within(FRAME_PATIENCE_MS)).catch(unreachable);
  if (value === undefined && frame.host) frame.host.frame.children.delete(`${frame.host.document}:${frame.host.node}`);
  return value;
}

export interface AcrossFrames<T> {
  answers: { frame: Frame; value: T }[];
  /** How many frames could not be read. */
  unread: number;
}

/** Runs `read` in a frame and in all the foreign frames that it reports, at any depth. */
export async function acrossFrames<T extends { foreignFrames: NodeId[] }>(
  frame: Frame,
  deadline: Deadline,
  read: (frame: Frame, deadline: Deadline) => Promise<T>,
): Promise<AcrossFrames<T>> {
  const value = await read(frame, deadline);
  const children = await framesBehind(frame, value.foreignFrames, deadline);
  const inner = await Promise.all(
    [...children.values()].map((child) => readFrame(child, deadline, (at, limit) => acrossFrames(at, limit, read))),
  );
  return {
    answers: [{ frame, value }, ...inner.flatMap((result) => result?.answers ?? [])],
    unread: inner.reduce((sum, result) => sum + (result?.unread ?? 1), value.foreignFrames.length - children.size),
  };
}

/** From a frame's viewport to the top one's. */
export async function mappingToTop({ host }: Frame, deadline: Deadline): Promise<Mapping<'css', 'css'>> {
  if (!host) return { origin: { x: 0, y: 0 }, scale: 1 };
  const { mapping } = await host.frame.call('placeFrame', { node: host.node }, deadline, { document: host.document });
  return compose(mapping, await mappingToTop(host.frame, deadline));
}

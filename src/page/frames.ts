import { mapPoint } from '../base/geometry.js';
import { describeCover } from './aim.js';
import { guardPress } from './guard.js';
import { elementOf } from './handles.js';
import { frameMapping, hitAt, viewport } from './layout.js';
import type { PageApi } from './protocol.js';
import { meetScopesAround, onEvent } from './scopes.js';

// No browser API says which frame an iframe element shows. So the parent posts a token into it,
// and the engine asks each frame which tokens it got. The frame's own scripts are not told.

const PREFIX = 'tsaagan-frame:';
let tokens: string[] = [];

function isAncestor(source: unknown, frame: Window = window): boolean {
  return frame !== frame.parent && (source === frame.parent || isAncestor(source, frame.parent));
}

onEvent(['message'], (event) => {
  if (typeof event.data !== 'string' || !event.data.startsWith(PREFIX) || !isAncestor(event.source)) return;
  event.stopImmediatePropagation();
  tokens = [...tokens.slice(-8), event.data.slice(PREFIX.length)];
});

export const greetFrame: PageApi['greetFrame'] = ({ node, token }) => {
  (elementOf(node) as HTMLIFrameElement).contentWindow?.postMessage(PREFIX + token, '*');
};

export const greetings: PageApi['greetings'] = () => tokens;

export const placeFrame: PageApi['placeFrame'] = ({ node, point, reveal }) => {
  const frame = elementOf(node);
  const hitInFrame = (): Element | undefined => point && hitAt(mapPoint(frameMapping(frame), point));
  if (reveal && hitInFrame() !== frame)
    frame.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  const hit = hitInFrame();
  if (hit === frame && reveal) {
    meetScopesAround(frame);
    guardPress(frame, true);
  }
  const cover = point && hit !== frame ? describeCover(hit ?? document.documentElement, frame) : undefined;
  return { mapping: frameMapping(frame), cover, viewport: viewport() };
};

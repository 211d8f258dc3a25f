import { mapPoint } from '../../base/geometry.js';
import { keepBadgeOff } from '../badge/badge.js';
import { frameMapping, hitAt, viewport } from '../dom/layout.js';
import { meetScopesAround, onEvent } from '../dom/scopes.js';
import type { PageApi } from '../protocol/core.js';
import { elementOf } from '../targets/handles.js';
import { describeCover } from './aim.js';
import { guardPress } from './guard.js';

// No browser API says which frame an iframe element shows. So the parent posts a token into it,
// and the engine asks each frame which tokens it got. A frame's own scripts may overhear one and pass it on to a frame
// inside, so a token counts only at the depth that it was sent to.

const PREFIX = 'tsaagan-frame:';
const LONGEST_MESSAGE = 100;
let tokens: string[] = [];

function ancestorsOf(frame: Window): Window[] {
  return frame === frame.parent ? [] : [frame.parent, ...ancestorsOf(frame.parent)];
}

const greetingIn = (frame: Window, token: string): string => `${ancestorsOf(frame).length} ${token}`;

onEvent(['message'], (event) => {
  const { data, source, isTrusted } = event;
  if (!isTrusted || typeof data !== 'string' || !data.startsWith(PREFIX) || data.length > LONGEST_MESSAGE) return;
  if (!ancestorsOf(window).includes(source as Window)) return;
  event.stopImmediatePropagation();
  tokens = [...tokens.slice(-8), greetingIn(window, data.slice(PREFIX.length))];
});

export const greetFrame: PageApi['greetFrame'] = ({ node, token }) => {
  const frame = (elementOf(node) as HTMLIFrameElement).contentWindow;
  frame?.postMessage(PREFIX + token, '*');
  return frame ? greetingIn(frame, token) : '';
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
    if (point) keepBadgeOff(mapPoint(frameMapping(frame), point));
  }
  const cover = point && hit !== frame ? describeCover(hit ?? document.documentElement, frame) : undefined;
  return { mapping: frameMapping(frame), cover, viewport: viewport() };
};

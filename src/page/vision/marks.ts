import type { VisionApi } from '../protocol/vision.js';

let overlay: HTMLElement | undefined;
let root: ShadowRoot | undefined;

export const isOverlay = (node: Node): boolean => node === overlay || node.getRootNode() === root;

export function hideMarks(): void {
  overlay?.remove();
  overlay = undefined;
}

/** A popover shows over modal dialogs, and a canvas in a closed root adds no text or control to the page. */
export const showMarks: VisionApi['showMarks'] = (marks) => {
  hideMarks();
  if (marks.length === 0) return;
  const canvas = Object.assign(document.createElement('canvas'), {
    width: innerWidth * devicePixelRatio,
    height: innerHeight * devicePixelRatio,
  });
  canvas.style.cssText = 'display: block; width: 100%; height: 100%';
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.scale(devicePixelRatio, devicePixelRatio);
  for (const { box, colour } of marks) {
    pen.strokeStyle = colour;
    pen.strokeRect(box.x, box.y, box.width, box.height);
  }
  for (const { number, label, colour } of marks) {
    pen.fillStyle = colour;
    pen.fillRect(label.x, label.y, label.width, label.height);
    Object.assign(pen, {
      fillStyle: 'white',
      font: `bold ${label.height - 1}px sans-serif`,
      textAlign: 'center',
      textBaseline: 'middle',
    });
    pen.fillText(String(number), label.x + label.width / 2, label.y + label.height / 2 + 1, label.width);
  }
  overlay = Object.assign(document.createElement('div'), { popover: 'manual', inert: true });
  overlay.style.cssText = `all: initial; position: fixed; left: 0; top: 0; pointer-events: none;
    width: ${innerWidth}px; height: ${innerHeight}px; contain: strict`;
  root = overlay.attachShadow({ mode: 'closed' });
  root.append(canvas);
  document.documentElement.append(overlay);
  overlay.showPopover();
  addEventListener('scroll', hideMarks, { capture: true, once: true });
};

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  areaOf,
  centreOf,
  compose,
  contains,
  distance,
  intersection,
  invert,
  mapPoint,
  mapRect,
  union,
} from '../../src/base/geometry.js';
import { placeLabels } from '../../src/som/place.js';
import { fill } from '../../src/vision/bitmap.js';
import { compare } from '../../src/vision/diff.js';
import { findViewport } from '../../src/vision/viewport.js';

const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 3, numRuns });
const between = (min, max) => fc.integer({ min, max });
const point = (min, max) => fc.record({ x: between(min, max), y: between(min, max) });
const rect = fc.record({ x: between(0, 340), y: between(0, 260), width: between(4, 60), height: between(4, 40) });
const zoom = fc.constantFrom(0.67, 0.9, 1, 1.1, 1.25, 1.5, 2);
const density = fc.constantFrom(1, 1.5, 2);
const sheet = (width, height) => ({ data: Buffer.alloc(width * height * 4, 255), width, height });

describe('geometry', () => {
  it('takes a point of a scrolled page through its picture to the screen, on any display', () => {
    check(
      300,
      zoom,
      density,
      point(-4000, 4000),
      point(0, 200),
      point(0, 9000),
      rect,
      (zoom, density, window, inset, scroll, box) => {
        const scrolled = { origin: { x: -scroll.x, y: -scroll.y }, scale: 1 };
        const toImage = compose(scrolled, {
          origin: { x: inset.x * density, y: inset.y * density },
          scale: zoom * density,
        });
        const toScreen = invert({ origin: { x: -window.x * density, y: -window.y * density }, scale: density });
        const { x, y } = centreOf(box);
        const expected = {
          x: window.x + inset.x + (x - scroll.x) * zoom,
          y: window.y + inset.y + (y - scroll.y) * zoom,
        };
        const both = compose(toImage, toScreen);
        expect(distance(mapPoint(both, { x, y }), expected)).toBeLessThan(1e-6);
        expect(contains(mapRect(both, box), expected)).toBe(true);
        expect(distance(mapPoint(invert(both), expected), { x, y })).toBeLessThan(1e-6);
      },
    );
  });

  it('has a union that holds both rectangles', () => {
    check(200, rect, rect, (a, b) => {
      expect([intersection(union(a, b), a), intersection(union(a, b), b)]).toEqual([a, b]);
    });
  });

  it('finds the viewport in a window, with a panel on any side and bands on the page', () => {
    check(
      60,
      between(70, 120),
      between(0, 150),
      fc.constantFrom('left', 'right', 'bottom'),
      between(0, 4),
      (toolbar, panel, side, border) => {
        const window = sheet(500, 400);
        const [beside, beneath] = side === 'bottom' ? [0, panel] : [panel, 0];
        const page = {
          x: border + (side === 'left' ? panel : 0),
          y: toolbar,
          width: 500 - 2 * border - beside,
          height: 400 - toolbar - border - beneath,
        };
        fill(window, { x: 0, y: 0, width: 500, height: 400 }, [220, 225, 235]);
        fill(window, page, [255, 255, 255]);
        fill(window, { ...page, height: 33 }, [30, 30, 30]);
        if (side !== 'bottom') fill(window, { ...page, height: 4 }, [10, 10, 10]);
        expect(findViewport(window, page, 1)).toEqual({ x: page.x, y: page.y });
      },
    );
  });
});

describe('labels of marks', () => {
  it('all lie in the image, clear of each other', () => {
    check(30, fc.array(rect, { minLength: 1, maxLength: 60, size: 'max' }), (boxes) => {
      const labels = placeLabels(
        sheet(400, 300),
        boxes.map((box, index) => ({ number: 90 + index, box })),
      ).map(({ label }) => label);
      expect(labels).toHaveLength(boxes.length);
      for (const label of labels) {
        expect(areaOf(intersection(label, { x: 0, y: 0, width: 400, height: 300 }))).toBe(areaOf(label));
        expect(labels.filter((other) => intersection(label, other))).toEqual([label]);
      }
    });
  });

  it('keep off text', () => {
    const page = sheet(200, 100);
    const text = { x: 0, y: 0, width: 110, height: 100 };
    for (let y = 0; y < 100; y += 3)
      for (let x = 0; x < 110; x += 3) fill(page, { x, y, width: 1, height: 1 }, [0, 0, 0]);
    const [{ label }] = placeLabels(page, [{ number: 7, box: { x: 60, y: 40, width: 50, height: 14 } }]);
    expect(intersection(label, text)).toBeUndefined();
  });
});

describe('pixel diff', () => {
  it('gives one region for each separate change', () => {
    const changes = [
      { x: 5, y: 5, width: 70, height: 20 },
      { x: 150, y: 60, width: 3, height: 3 },
    ];
    const after = sheet(200, 100);
    for (const change of changes) fill(after, change, [0, 0, 0]);
    expect(compare(sheet(200, 100), after)).toMatchObject({ changedPixels: 1409, regions: changes });
  });
});

import { randomUUID } from 'node:crypto';
import type { Route } from '../capabilities.js';

/** A page of the origin that no server sees, to write its storage on. Its own might send a stranger elsewhere first. */
export function emptyPageAt(origin: string): Route {
  const response = { status: 200, headers: { 'content-type': 'text/html' }, body: '<link rel="icon" href="data:,">' };
  return { url: new URL(`/${randomUUID()}`, origin).href, response, hits: 0 };
}

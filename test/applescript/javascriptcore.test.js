// The built bridge under the engine that osascript has. The stand-in runs it under V8, which accepts more.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { toLine } from '../../src/native/macos/protocol.js';

/** As little of JXA as these requests need. Runs in `jsc`, from its own source text. */
function installJxa(lines) {
  const value = (js, members) => ({ js, isNil: () => js === undefined, ...members });
  const text = (js) => value(js, { dataUsingEncoding: () => js });
  const list = (items) => value(items, { count: String(items.length), objectAtIndex: (index) => items[index] });
  const input = {
    get availableData() {
      const line = lines.shift() ?? '';
      return { line, length: String(line.length) };
    },
  };
  const tab = { execute: ({ javascript }) => `ran ${javascript}` };
  const windows = { id: () => ['1'], tabs: { id: () => [['7']] }, byId: () => ({ tabs: { byId: () => tab } }) };
  globalThis.Application = () => ({ windows });
  globalThis.ObjC = { import: String, bindFunction: String, unwrap: ({ js }) => js };
  globalThis.$ = Object.assign(text, {
    NSFileHandle: {
      fileHandleWithStandardInput: input,
      fileHandleWithStandardOutput: { writeData: (line) => print(line.trim()) },
    },
    NSString: { alloc: { initWithDataEncoding: ({ line }) => text(line) } },
    NSRunningApplication: {
      runningApplicationsWithBundleIdentifier: () => list([{ processIdentifier: '42' }]),
      runningApplicationWithProcessIdentifier: () =>
        value(42, { bundleURL: value(true, { path: text('/Chrome.app') }) }),
    },
    AXIsProcessTrusted: () => true,
    CGPreflightScreenCaptureAccess: () => false,
  });
}

test('the bridge loads under JavaScriptCore, and answers requests and faults line by line', () => {
  const target = { bundleId: 'com.google.Chrome', pid: 42 };
  const lines = [
    { name: 'grants', request: {} },
    { name: 'execute', request: { ...target, tab: '7', script: 'Zoë 🦅' } },
    { name: 'execute', request: { ...target, tab: '8', script: '' } },
  ].map(toLine);
  const script = `(${installJxa})(${JSON.stringify(lines)});\n${readFileSync('dist/macos-bridge.js', 'utf8')}`;
  const replies = execFileSync('jsc', ['-e', script], { encoding: 'utf8' }).trim().split('\n');
  expect(replies.map((line) => JSON.parse(line))).toMatchObject([
    {},
    { value: { accessibility: true, screenRecording: false } },
    { value: 'ran Zoë 🦅' },
    { fault: { refusal: 'tabGone' } },
  ]);
});

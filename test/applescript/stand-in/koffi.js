// The functions of system frameworks that Tsaagan calls through koffi.
import assert from 'node:assert/strict';
import { blockingServices } from './blocking.js';

export function createKoffi(state) {
  const frameworks = {
    '/System/Library/Frameworks/Security.framework/Security': {
      'int SecKeychainSetUserInteractionAllowed(bool state)': (allowed) =>
        state.log(`keychain prompts ${allowed ? 'allowed' : 'forbidden'}`),
    },
    '/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics': {
      'bool CGEventSourceKeyState(int32_t source, uint16_t key)'(...args) {
        assert.deepEqual(args, [1, 53]);
        return blockingServices().isEscapeDown();
      },
    },
  };
  return {
    load: (path) => ({ func: (signature) => frameworks[path][signature] ?? assert.fail(signature) }),
  };
}

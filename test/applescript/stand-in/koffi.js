// The one function of a system framework that Tsaagan calls through koffi.
import assert from 'node:assert/strict';

export function createKoffi(state) {
  return {
    load(path) {
      assert.equal(path, '/System/Library/Frameworks/Security.framework/Security');
      return {
        func(signature) {
          assert.equal(signature, 'int SecKeychainSetUserInteractionAllowed(bool state)');
          return (allowed) => state.log(`keychain prompts ${allowed ? 'allowed' : 'forbidden'}`);
        },
      };
    },
  };
}

// Objective-C objects as JXA shows them: nil is truthy, and 64-bit integers are text.
import { readSync, writeSync } from 'node:fs';
import { sleep } from '../blocking.js';
import { strict } from '../strict.js';

const UTF8 = 4;
/** Odd, so that a long request is cut in the middle of any multi-byte text. */
const READ_BYTES = 16_381;

export const contents = Symbol('contents');

export function object(name, value, members = {}) {
  return strict(name, Object.assign(members, { [contents]: value, isNil: () => value === undefined }));
}

export const nil = object('nil', undefined);
export const nsData = (bytes) => object('NSData', bytes, { length: String(bytes.length) });
export const nsArray = (items) =>
  object('NSArray', items, { count: String(items.length), objectAtIndex: (index) => items[index] });

function requireUtf8(encoding) {
  if (encoding !== UTF8) throw new Error(`The stand-in has no encoding ${encoding}.`);
}

export function nsString(text) {
  return object('NSString', text, {
    dataUsingEncoding(encoding) {
      requireUtf8(encoding);
      return nsData(Buffer.from(text));
    },
  });
}

/** Node's pipes may be non-blocking, where a file handle's are not. */
function blocking(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (error.code !== 'EAGAIN') throw error;
      sleep(1);
    }
  }
}

export const foundationClasses = {
  NSString: strict('NSString', {
    alloc: strict('NSString', {
      initWithDataEncoding(data, encoding) {
        requireUtf8(encoding);
        const text = data[contents].toString();
        return Buffer.from(text).equals(data[contents]) ? nsString(text) : nil;
      },
    }),
  }),
  NSFileHandle: strict('NSFileHandle', {
    fileHandleWithStandardInput: strict('NSFileHandle', {
      get availableData() {
        const bytes = Buffer.alloc(READ_BYTES);
        return nsData(
          bytes.subarray(
            0,
            blocking(() => readSync(0, bytes)),
          ),
        );
      },
    }),
    fileHandleWithStandardOutput: strict('NSFileHandle', {
      writeData(data) {
        const bytes = data[contents];
        for (let done = 0; done < bytes.length; ) done += blocking(() => writeSync(1, bytes, done));
      },
    }),
  }),
  NSDate: strict('NSDate', { dateWithTimeIntervalSinceNow: (seconds) => object('NSDate', seconds) }),
  NSThread: strict('NSThread', { sleepForTimeInterval: (seconds) => sleep(seconds * 1000) }),
};

import { type Operations, type Reply, toLine } from '../protocol.js';
import { dataOf, errorNumberOf, loadFrameworks, Refused, UTF8 } from './foundation.js';
import { postClicks } from './mouse.js';
import { overridePasteboard, restoreIfLent, restorePasteboard } from './pasteboard.js';
import {
  activate,
  backingScale,
  catchUp,
  consent,
  grants,
  isLeftButtonDown,
  processesOf,
  requestGrant,
  soleBundlePath,
  systemState,
} from './system.js';
import * as tabs from './tabs.js';
import * as windows from './windows.js';

const operations: Operations = {
  ...tabs,
  ...windows,
  processes({ bundleIds }): number[][] {
    catchUp();
    return bundleIds.map((bundleId) => processesOf(bundleId));
  },
  soleBundlePath,
  activate,
  grants,
  requestGrant,
  consent,
  systemState,
  backingScale,
  postClicks,
  isLeftButtonDown,
  overridePasteboard,
  restorePasteboard,
};

function answer(line: string): Reply {
  try {
    const { name, request } = JSON.parse(line) as { name: keyof Operations; request: never };
    return { value: operations[name](request) };
  } catch (error) {
    const refusal = error instanceof Refused ? error.refusal : undefined;
    return { fault: { message: String(error), number: errorNumberOf(error), refusal } };
  }
}

function send(reply: Reply): void {
  $.NSFileHandle.fileHandleWithStandardOutput.writeData(dataOf(toLine(reply)));
}

/** Node sends a line only once the last is answered, so a line's end is always the end of what was read. */
function nextLine(): string | undefined {
  let line = '';
  while (!line.endsWith('\n')) {
    const data = $.NSFileHandle.fileHandleWithStandardInput.availableData;
    if (Number(data.length) === 0) return undefined;
    line += ObjC.unwrap($.NSString.alloc.initWithDataEncoding(data, UTF8));
  }
  return line;
}

loadFrameworks();
send({});
for (let line = nextLine(); line !== undefined; line = nextLine()) send(answer(line));
// The input also ends when the daemon is killed, perhaps in the middle of a paste.
restoreIfLent();

import { sleep } from '../blocking.js';
import { strict } from '../strict.js';
import { descriptorClass } from './apple-events.js';
import { awaitConsent } from './dictionary.js';
import { contents, foundationClasses, nil, nsArray, nsString, object } from './foundation.js';
import { pasteboardClasses } from './pasteboard.js';

const CATCH_UP_SECONDS = 0.02;
const SYSTEM_EVENTS = 'com.apple.systemevents';

const SCREEN = { x: 0, y: 0, width: 1280, height: 900 };
const overlay = { id: 2, app: { pid: 3, name: 'Overlay' }, title: '', bounds: SCREEN };

const MOVED = 5;
const mouseTypes = {
  1: { button: 'left', number: 0, down: true },
  2: { button: 'left', number: 0, down: false },
  3: { button: 'right', number: 1, down: true },
  4: { button: 'right', number: 1, down: false },
  25: { button: 'middle', number: 2, down: true },
  26: { button: 'middle', number: 2, down: false },
};

/** The functions that are missing until `ObjC.bindFunction` declares them thus. */
const signatures = {
  AXIsProcessTrusted: ['bool', []],
  CGPreflightScreenCaptureAccess: ['bool', []],
  CGRequestScreenCaptureAccess: ['bool', []],
  AEDeterminePermissionToAutomateTarget: ['int', ['void *', 'unsigned int', 'unsigned int', 'bool']],
};

const ref = (value) => strict('Ref', { [contents]: value });

function expect(name, actual, expected) {
  if (JSON.stringify(actual) === JSON.stringify(expected)) return;
  throw new Error(`The stand-in has no ${name} with ${JSON.stringify(actual)}.`);
}

function runningApplication({ pid, bundleId, name = bundleId, path }) {
  const members = {
    processIdentifier: pid,
    bundleIdentifier: nsString(bundleId),
    localizedName: nsString(name),
    bundleURL: object('NSURL', path, { path: nsString(path) }),
  };
  return object('NSRunningApplication', pid, members);
}

function appKit(state, services) {
  // It changes only while the run loop runs.
  let front;
  let connected = false;
  return {
    ...foundationClasses,
    ...pasteboardClasses(state),
    NSRunLoop: strict('NSRunLoop', {
      currentRunLoop: strict('NSRunLoop', {
        runUntilDate(date) {
          sleep(date[contents] * 1000);
          if (date[contents] >= CATCH_UP_SECONDS) front = services.frontApp();
        },
      }),
    }),
    NSWorkspace: strict('NSWorkspace', {
      sharedWorkspace: strict('NSWorkspace', {
        get frontmostApplication() {
          front ??= services.frontApp();
          return runningApplication(front);
        },
      }),
    }),
    NSRunningApplication: strict('NSRunningApplication', {
      runningApplicationsWithBundleIdentifier: (bundleId) =>
        nsArray(services.processesOf(bundleId).map((pid) => runningApplication({ pid, bundleId }))),
      runningApplicationWithProcessIdentifier(pid) {
        const app = services.applications().find((candidate) => candidate.pid === pid);
        return app ? runningApplication(app) : nil;
      },
    }),
    NSScreen: strict('NSScreen', {
      get mainScreen() {
        return strict('NSScreen', { backingScaleFactor: state.scale });
      },
      screens: nsArray([{ frame: { size: SCREEN } }]),
    }),
    NSNumber: strict('NSNumber', { numberWithBool: (value) => object('NSNumber', value) }),
    NSApplication: strict('NSApplication', {
      get sharedApplication() {
        connected = true;
        return object('NSApplication', true);
      },
    }),
    NSWindow: strict('NSWindow', {
      windowNumberAtPointBelowWindowWithWindowNumber({ x, y: fromBottom }) {
        const y = SCREEN.height - fromBottom;
        const windows = [...(state.faults.overlay === 'solid' ? [overlay] : []), ...services.windowsOnScreen()];
        const hit = windows.find(({ bounds: b }) => x >= b.x && x < b.x + b.width && y >= b.y && y < b.y + b.height);
        return String(connected && hit ? hit.id : 0);
      },
    }),
    NSAppleEventDescriptor: descriptorClass(state, services),
  };
}

function coreGraphics(state, services) {
  const record = ({ id, app, title, bounds }, layer) => ({
    kCGWindowNumber: id,
    kCGWindowOwnerPID: app.pid,
    kCGWindowLayer: layer,
    kCGWindowAlpha: 1,
    kCGWindowOwnerName: app.name,
    kCGWindowBounds: { X: bounds.x, Y: bounds.y, Width: bounds.width, Height: bounds.height },
    ...(state.faults.screenRecording === false ? {} : { kCGWindowName: title.replace(/ - Chromium$/, '') }),
  });
  const menuBar = {
    id: 1,
    app: { pid: 2, name: 'Window Server' },
    title: 'Menubar',
    bounds: { x: 0, y: 0, width: 1280, height: 24 },
  };
  return {
    CGWindowListCopyWindowInfo(...args) {
      expect('CGWindowListCopyWindowInfo', args, [1, 0]);
      return ref([
        record(menuBar, 24),
        ...(state.faults.overlay ? [record(overlay, 3)] : []),
        ...services.windowsOnScreen().map((window) => record(window, 0)),
      ]);
    },
    CGSessionCopyCurrentDictionary: () => ref(state.faults.locked ? { CGSSessionScreenIsLocked: true } : {}),
    CGEventSourceSecondsSinceLastEventType(...args) {
      expect('CGEventSourceSecondsSinceLastEventType', args, [1, 0xffffffff]);
      return services.idleSeconds();
    },
    CGEventSourceButtonState(...args) {
      expect('CGEventSourceButtonState', args, [1, 0]);
      return services.isLeftButtonDown();
    },
    CGEventCreate: () => ref(services.pointer()),
    CGEventGetLocation: (event) => ({ x: event[contents].x, y: event[contents].y }),
    CGEventCreateMouseEvent(source, type, { x, y }, number) {
      if (type === MOVED) return ref({ x, y, flags: 0 });
      expect('CGEventCreateMouseEvent', [source, number], [null, mouseTypes[type].number]);
      return ref({ ...mouseTypes[type], x, y, flags: 0, clickState: 1 });
    },
    CGEventSetIntegerValueField(event, field, value) {
      expect('CGEventSetIntegerValueField', field, 1);
      event[contents].clickState = value;
    },
    CGEventSetFlags(event, flags) {
      event[contents].flags = flags;
    },
    CGEventPost(tap, event) {
      expect('CGEventPost', tap, 0);
      state.write('posted-flags', event[contents].flags);
      if (event[contents].button) services.postButton(event[contents]);
      else services.postMove(event[contents]);
    },
  };
}

function unboundFunctions(state, services) {
  return {
    AXIsProcessTrusted: () => state.faults.accessibility !== false,
    CGPreflightScreenCaptureAccess: () => state.faults.screenRecording !== false,
    CGRequestScreenCaptureAccess: () => state.log('prompt screenRecording'),
    AEDeterminePermissionToAutomateTarget(target, eventClass, eventId, ask) {
      expect('AEDeterminePermissionToAutomateTarget', [eventClass, eventId], [0x2a2a2a2a, 0x2a2a2a2a]);
      const bundleId = target[contents];
      if (bundleId !== SYSTEM_EVENTS && services.processesOf(bundleId).length === 0) return -600;
      const grant = bundleId === SYSTEM_EVENTS ? 'systemEvents' : 'automation';
      if (ask) awaitConsent(state, grant);
      return { denied: -1743, unasked: -1744 }[state.faults[grant]] ?? 0;
    },
  };
}

function applicationServices(state, services) {
  return {
    AXIsProcessTrustedWithOptions(options) {
      expect('AXIsProcessTrustedWithOptions', options[contents], { AXTrustedCheckOptionPrompt: true });
      state.log('prompt accessibility');
    },
    AXUIElementCreateApplication: ref,
    AXUIElementSetAttributeValue(app, name, value) {
      expect('AXUIElementSetAttributeValue', [name[contents], value[contents]], ['AXFrontmost', true]);
      if (state.faults.accessibility !== false) services.activateProcess(app[contents]);
    },
  };
}

function wrap(value) {
  if (value === undefined) return object('NSError', undefined, { code: undefined });
  if (Array.isArray(value)) return nsArray(value);
  return typeof value === 'string' ? nsString(value) : object('NSDictionary', value);
}

/** JXA's `ObjC` and `$`, with the calls of the bridge's jxa.d.ts and no others. */
export function createObjC(state, services) {
  const symbols = (value) => wrap(value);
  const frameworks = {
    AppKit: appKit(state, services),
    CoreGraphics: coreGraphics(state, services),
    ApplicationServices: applicationServices(state, services),
    CoreServices: {},
  };
  const ObjC = strict('ObjC', {
    import: (name) => void Object.assign(symbols, strict('frameworks', frameworks)[name]),
    bindFunction(name, signature) {
      expect(name, signature, signatures[name]);
      symbols[name] = unboundFunctions(state, services)[name];
    },
    unwrap: (text) => text[contents],
    deepUnwrap(value) {
      if (value.isNil()) return undefined;
      return value[contents];
    },
    castRefToObject: (value) => object('NSObject', value[contents]),
  });
  return { ObjC, $: strict('$', symbols) };
}

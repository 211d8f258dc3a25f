import type { App, Grants, SystemState } from '../protocol.js';
import { itemsOf, valueAt } from './foundation.js';
import { coverOfPointer } from './screen.js';

const HID_STATE = 1;
const ANY_INPUT = 0xffffffff;
const ANY_EVENT = 0x2a2a2a2a;
const CATCH_UP_SECONDS = 0.02;

type LoginSession = Partial<Record<'CGSSessionScreenIsLocked' | 'kCGSSessionOnConsoleKey', boolean | Bridged>>;

export function processesOf(bundleId: string): number[] {
  const running = $.NSRunningApplication.runningApplicationsWithBundleIdentifier(bundleId);
  return itemsOf(running).map((app) => Number(app.processIdentifier));
}

export function bundlePathOf(pid: number): string | undefined {
  const app = $.NSRunningApplication.runningApplicationWithProcessIdentifier(pid);
  return app.isNil() || app.bundleURL.isNil() ? undefined : ObjC.unwrap(app.bundleURL.path);
}

export function soleBundlePath({ pid }: { pid: number }): string | undefined {
  catchUp();
  const app = $.NSRunningApplication.runningApplicationWithProcessIdentifier(pid);
  const bundleId = app.isNil() ? undefined : ObjC.unwrap(app.bundleIdentifier);
  return bundleId && processesOf(bundleId).length === 1 ? bundlePathOf(pid) : undefined;
}

export function activate({ pid }: { pid: number }): void {
  $.AXUIElementSetAttributeValue(
    $.AXUIElementCreateApplication(pid),
    $('AXFrontmost'),
    $.NSNumber.numberWithBool(true),
  );
}

/** AppKit hears of other applications only through the run loop, which stands still while we wait on stdin. */
export function catchUp(): void {
  $.NSRunLoop.currentRunLoop.runUntilDate($.NSDate.dateWithTimeIntervalSinceNow(CATCH_UP_SECONDS));
}

function frontApp(): App {
  catchUp();
  const app = $.NSWorkspace.sharedWorkspace.frontmostApplication;
  if (app.isNil()) return { pid: 0, bundleId: '', name: 'the desktop' };
  return {
    pid: Number(app.processIdentifier),
    bundleId: ObjC.unwrap(app.bundleIdentifier) ?? '',
    name: ObjC.unwrap(app.localizedName) ?? 'another application',
  };
}

function isLocked(): boolean {
  const session = valueAt<LoginSession>($.CGSessionCopyCurrentDictionary());
  // With no session, as over SSH, or with another user switched in, there is no screen of ours to send input to.
  if (!session || Number(session.kCGSSessionOnConsoleKey ?? 1) === 0) return true;
  return Number(session.CGSSessionScreenIsLocked ?? 0) !== 0;
}

export function systemState(): SystemState {
  const front = frontApp();
  const cover = coverOfPointer(front.pid);
  return {
    front,
    cover: cover && (cover.owner ?? 'another application'),
    accessibility: $.AXIsProcessTrusted(),
    locked: isLocked(),
    idleMs: Number($.CGEventSourceSecondsSinceLastEventType(HID_STATE, ANY_INPUT)) * 1000,
  };
}

export function grants(): Grants {
  return { accessibility: $.AXIsProcessTrusted(), screenRecording: $.CGPreflightScreenCaptureAccess() };
}

export function requestGrant({ grant }: { grant: keyof Grants }): void {
  if (grant === 'accessibility') $.AXIsProcessTrustedWithOptions($({ AXTrustedCheckOptionPrompt: true }));
  else $.CGRequestScreenCaptureAccess();
}

export function consent({ bundleId, ask = false }: { bundleId: string; ask?: boolean }): number {
  const target = $.NSAppleEventDescriptor.descriptorWithBundleIdentifier(bundleId);
  return Number($.AEDeterminePermissionToAutomateTarget(target.aeDesc, ANY_EVENT, ANY_EVENT, ask));
}

export function backingScale(): number {
  return Number($.NSScreen.mainScreen.backingScaleFactor);
}

export function isLeftButtonDown(): boolean {
  return Boolean($.CGEventSourceButtonState(HID_STATE, 0));
}

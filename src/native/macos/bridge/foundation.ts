import type { Refusal } from '../protocol.js';

export const UTF8 = 4;

export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal);
  }
}

export function errorNumberOf(error: unknown): number | undefined {
  const { errorNumber } = error as { errorNumber?: Bridged };
  return errorNumber === undefined ? undefined : Number(errorNumber);
}

export function itemsOf<Item>(array: NSArray<Item>): Item[] {
  return Array.from({ length: array.isNil() ? 0 : Number(array.count) }, (_, index) => array.objectAtIndex(index));
}

export function dataOf(text: string): NSData {
  return $(text).dataUsingEncoding(UTF8);
}

/** The plain value of a Core Foundation array or dictionary. */
export function valueAt<Value>(ref: Ref | null): Value | undefined {
  return ref ? ObjC.deepUnwrap<Value>(ObjC.castRefToObject(ref)) : undefined;
}

export function loadFrameworks(): void {
  for (const framework of ['AppKit', 'CoreGraphics', 'ApplicationServices', 'CoreServices']) ObjC.import(framework);
  // These are missing, or have the wrong types, until they are declared.
  ObjC.bindFunction('AXIsProcessTrusted', ['bool', []]);
  ObjC.bindFunction('CGPreflightScreenCaptureAccess', ['bool', []]);
  ObjC.bindFunction('CGRequestScreenCaptureAccess', ['bool', []]);
  ObjC.bindFunction('AEDeterminePermissionToAutomateTarget', [
    'int',
    ['void *', 'unsigned int', 'unsigned int', 'bool'],
  ]);
}

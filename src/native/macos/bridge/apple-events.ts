// Apple Events built by hand, which unlike those of JXA's `Application` can be addressed to one process.
import type { ScreenRect } from '../../../base/geometry.js';

type Descriptor = NSAppleEventDescriptor;

const WAIT_FOR_REPLY = 3;
const ANY_RETURN_ID = -1;
/** As long as JXA waits. Node gives up sooner. */
const TIMEOUT_SECONDS = 120;
const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

const codeOf = (letters: string): number => [...letters].reduce((code, letter) => code * 256 + letter.charCodeAt(0), 0);

export const text = (value: string): Descriptor => $.NSAppleEventDescriptor.descriptorWithString(value);
export const integer = (value: number): Descriptor => $.NSAppleEventDescriptor.descriptorWithInt32(value);
export const flag = (value: boolean): Descriptor => $.NSAppleEventDescriptor.descriptorWithBoolean(value);
export const typeCode = (code: string): Descriptor => $.NSAppleEventDescriptor.descriptorWithTypeCode(codeOf(code));
const enumCode = (code: string): Descriptor => $.NSAppleEventDescriptor.descriptorWithEnumCode(codeOf(code));

export function record(fields: Record<string, Descriptor>): Descriptor {
  const result = $.NSAppleEventDescriptor.recordDescriptor;
  for (const [key, value] of Object.entries(fields)) result.setDescriptorForKeyword(value, codeOf(key));
  return result;
}

/** With no container, the object belongs to the application. */
function specifier(want: string, form: string, seld: Descriptor, container?: Descriptor): Descriptor {
  const from = container ?? $.NSAppleEventDescriptor.nullDescriptor;
  return record({ want: typeCode(want), form: enumCode(form), seld, from }).coerceToDescriptorType(codeOf('obj '));
}

export function every(kind: string, container?: Descriptor): Descriptor {
  const all = $.NSAppleEventDescriptor.descriptorWithDescriptorTypeData(codeOf('abso'), enumCode('all ').data);
  return specifier(kind, 'indx', all, container);
}

export const first = (kind: string): Descriptor => specifier(kind, 'indx', integer(1));
export const withId = (kind: string, id: string, container?: Descriptor): Descriptor =>
  specifier(kind, 'ID  ', text(id), container);
export const property = (code: string, owner: Descriptor): Descriptor =>
  specifier('prop', 'prop', typeCode(code), owner);
export const endOf = (elements: Descriptor): Descriptor =>
  record({ kobj: elements, kpos: enumCode('end ') }).coerceToDescriptorType(codeOf('insl'));

/** Top, left, bottom and right, as little-endian 16-bit integers. JXA can read bytes only as base64. */
function rectangleOf(data: NSData): ScreenRect {
  const letters = [...(ObjC.unwrap(data.base64EncodedStringWithOptions(0)) ?? '').replace(/=/g, '')];
  const bits = letters.map((letter) => BASE64.indexOf(letter).toString(2).padStart(6, '0')).join('');
  const bytes = Uint8Array.from(bits.match(/.{8}/g) ?? [], (byte) => Number.parseInt(byte, 2));
  const [top = 0, left = 0, bottom = 0, right = 0] = new Int16Array(bytes.buffer);
  return { x: left, y: top, width: right - left, height: bottom - top };
}

function decode(descriptor: Descriptor): unknown {
  if (descriptor.isNil()) return null;
  const is = (...types: string[]): boolean => types.map(codeOf).includes(Number(descriptor.descriptorType));
  if (is('list')) {
    const length = Number(descriptor.numberOfItems);
    return Array.from({ length }, (_, index) => decode(descriptor.descriptorAtIndex(index + 1)));
  }
  if (is('bool', 'true', 'fals')) return Boolean(descriptor.booleanValue);
  if (is('long', 'shor', 'comp')) return Number(descriptor.int32Value);
  if (is('qdrt')) return rectangleOf(descriptor.data);
  // The missing value is a type code.
  return is('type', 'null', 'msng', 'obj ') ? null : (ObjC.unwrap(descriptor.stringValue) ?? null);
}

function failure(errorNumber: Bridged): Error {
  return Object.assign(new Error('The Apple Event failed.'), { errorNumber });
}

/** `command` is the eight letters of the scripting dictionary. Errors have an `errorNumber`, as JXA's do. */
export function send<Value>(pid: number, command: string, parameters: Record<string, Descriptor>): Value {
  const event = $.NSAppleEventDescriptor.appleEventWithEventClassEventIDTargetDescriptorReturnIDTransactionID(
    codeOf(command.slice(0, 4)),
    codeOf(command.slice(4)),
    $.NSAppleEventDescriptor.descriptorWithProcessIdentifier(pid),
    ANY_RETURN_ID,
    0,
  );
  for (const [key, value] of Object.entries(parameters)) event.setParamDescriptorForKeyword(value, codeOf(key));
  const error = $();
  const reply = event.sendEventWithOptionsTimeoutError(WAIT_FOR_REPLY, TIMEOUT_SECONDS, error);
  if (reply.isNil()) throw failure(error.code);
  const errorNumber = decode(reply.paramDescriptorForKeyword(codeOf('errn')));
  if (errorNumber) throw failure(Number(errorNumber));
  return decode(reply.paramDescriptorForKeyword(codeOf('----'))) as Value;
}

// The part of JavaScript for Automation that the bridge uses. A method without arguments is called by reading it.

/** A 64-bit integer, which some versions of macOS hand over as text. It must go through `Number()`. */
type Bridged = number | string;

interface NSObject {
  /** A nil object is truthy. */
  isNil(): boolean;
}
interface NSString extends NSObject {
  dataUsingEncoding(encoding: number): NSData;
}
interface NSData extends NSObject {
  readonly length: Bridged;
  base64EncodedStringWithOptions(options: number): NSString;
}
interface NSArray<Item> extends NSObject {
  readonly count: Bridged;
  objectAtIndex(index: number): Item;
}
interface NSRunningApplication extends NSObject {
  readonly processIdentifier: Bridged;
  readonly bundleIdentifier: NSString;
  readonly localizedName: NSString;
  readonly bundleURL: NSObject & { readonly path: NSString };
}
interface NSError extends NSObject {
  readonly code: Bridged;
}
interface NSAppleEventDescriptor extends NSObject {
  readonly aeDesc: Ref;
  readonly descriptorType: Bridged;
  readonly data: NSData;
  readonly booleanValue: boolean | number;
  readonly int32Value: Bridged;
  readonly stringValue: NSString;
  readonly numberOfItems: Bridged;
  /** Counts from 1. */
  descriptorAtIndex(index: number): NSAppleEventDescriptor;
  setDescriptorForKeyword(value: NSAppleEventDescriptor, keyword: number): void;
  coerceToDescriptorType(type: number): NSAppleEventDescriptor;
  setParamDescriptorForKeyword(value: NSAppleEventDescriptor, keyword: number): void;
  paramDescriptorForKeyword(keyword: number): NSAppleEventDescriptor;
  sendEventWithOptionsTimeoutError(options: number, seconds: number, error: NSError): NSAppleEventDescriptor;
}
interface NSPasteboardItem extends NSObject {
  readonly types: NSArray<NSString>;
  dataForType(type: NSString): NSData;
  setDataForType(data: NSData, type: NSString): boolean;
}
interface NSPasteboard {
  readonly pasteboardItems: NSArray<NSPasteboardItem>;
  prepareForNewContentsWithOptions(options: number): Bridged;
  writeObjects(items: NSArray<NSPasteboardItem>): boolean;
}
interface Ref {
  readonly opaque: unique symbol;
}

declare const ObjC: {
  import(framework: string): void;
  bindFunction(name: string, signature: [string, string[]]): void;
  /** Undefined for nil. */
  unwrap(text: NSString): string | undefined;
  deepUnwrap<Value>(object: NSObject): Value | undefined;
  castRefToObject(ref: Ref): NSObject;
};

declare const $: {
  /** A nil, which a method can fill with its error. */
  (): NSError;
  (text: string): NSString;
  <Item>(items: Item[]): NSArray<Item>;
  (entries: Record<string, boolean>): NSObject;
  NSNumber: { numberWithBool(value: boolean): NSObject };
  NSString: { alloc: { initWithDataEncoding(data: NSData, encoding: number): NSString } };
  NSFileHandle: {
    fileHandleWithStandardInput: { readonly availableData: NSData };
    fileHandleWithStandardOutput: { writeData(data: NSData): void };
  };
  NSDate: { dateWithTimeIntervalSinceNow(seconds: number): NSObject };
  NSRunLoop: { currentRunLoop: { runUntilDate(date: NSObject): void } };
  NSThread: { sleepForTimeInterval(seconds: number): void };
  NSScreen: {
    mainScreen: { backingScaleFactor: Bridged };
    screens: NSArray<{ frame: { size: { height: number } } }>;
  };
  NSApplication: { readonly sharedApplication: NSObject };
  NSWindow: { windowNumberAtPointBelowWindowWithWindowNumber(point: { x: number; y: number }, below: number): Bridged };
  NSWorkspace: { sharedWorkspace: { frontmostApplication: NSRunningApplication } };
  NSRunningApplication: {
    runningApplicationsWithBundleIdentifier(id: string): NSArray<NSRunningApplication>;
    runningApplicationWithProcessIdentifier(pid: number): NSRunningApplication;
  };
  NSAppleEventDescriptor: {
    readonly nullDescriptor: NSAppleEventDescriptor;
    readonly recordDescriptor: NSAppleEventDescriptor;
    descriptorWithBundleIdentifier(id: string): NSAppleEventDescriptor;
    descriptorWithProcessIdentifier(pid: number): NSAppleEventDescriptor;
    descriptorWithString(value: string): NSAppleEventDescriptor;
    descriptorWithInt32(value: number): NSAppleEventDescriptor;
    descriptorWithBoolean(value: boolean): NSAppleEventDescriptor;
    descriptorWithTypeCode(code: number): NSAppleEventDescriptor;
    descriptorWithEnumCode(code: number): NSAppleEventDescriptor;
    descriptorWithDescriptorTypeData(type: number, data: NSData): NSAppleEventDescriptor;
    appleEventWithEventClassEventIDTargetDescriptorReturnIDTransactionID(
      eventClass: number,
      eventId: number,
      target: NSAppleEventDescriptor,
      returnId: number,
      transactionId: number,
    ): NSAppleEventDescriptor;
  };
  NSPasteboard: { generalPasteboard: NSPasteboard; pasteboardWithName(name: NSString): NSPasteboard };
  NSPasteboardItem: { alloc: { readonly init: NSPasteboardItem } };
  AEDeterminePermissionToAutomateTarget(target: Ref, eventClass: number, eventId: number, ask: boolean): Bridged;
  AXIsProcessTrusted(): boolean;
  AXIsProcessTrustedWithOptions(options: NSObject): boolean;
  AXUIElementCreateApplication(pid: number): Ref;
  AXUIElementSetAttributeValue(element: Ref, name: NSString, value: NSObject): Bridged;
  CGPreflightScreenCaptureAccess(): boolean;
  CGRequestScreenCaptureAccess(): boolean;
  CGSessionCopyCurrentDictionary(): Ref | null;
  CGWindowListCopyWindowInfo(options: number, relativeTo: number): Ref | null;
  CGEventSourceSecondsSinceLastEventType(state: number, type: number): Bridged;
  CGEventSourceButtonState(state: number, button: number): boolean;
  CGEventCreate(source: null): Ref;
  CGEventGetLocation(event: Ref): { x: number; y: number };
  CGEventCreateMouseEvent(source: null, type: number, point: { x: number; y: number }, button: number): Ref;
  CGEventSetIntegerValueField(event: Ref, field: number, value: number): void;
  CGEventSetFlags(event: Ref, flags: number): void;
  CGEventPost(tap: number, event: Ref): void;
};

// Chrome's scripting dictionary. Naming an object costs nothing; each call and each assignment is one Apple Event.

type NewTab = { url: string };
type ChromeId = string | number;
type ChromeBounds = { x: number; y: number; width: number; height: number };

interface ChromeTab {
  id(): ChromeId;
  loading(): boolean;
  set url(address: string);
  execute(parameters: { javascript: string }): unknown;
  goBack(): void;
  goForward(): void;
  reload(): void;
  stop(): void;
  close(): void;
}
interface ChromeWindow {
  readonly activeTab: ChromeTab;
  readonly tabs: { id(): ChromeId[]; byId(id: string): ChromeTab; push(tab: NewTab): void };
  id(): ChromeId;
  bounds(): ChromeBounds;
  get minimized(): () => boolean;
  set minimized(value: boolean);
  /** Counts from 1, as does `index`. */
  get activeTabIndex(): () => number;
  set activeTabIndex(value: number);
  set index(value: number);
}
interface Chrome {
  /** Front to back. A property read on the list gives every window's value in one event. */
  readonly windows: {
    readonly 0: ChromeWindow;
    readonly tabs: { id(): ChromeId[][]; url(): (string | null)[][]; title(): (string | null)[][] };
    byId(id: string): ChromeWindow;
    id(): ChromeId[];
    name(): (string | null)[];
    bounds(): ChromeBounds[];
    minimized(): boolean[];
    activeTabIndex(): number[];
  };
  Tab(properties: NewTab): NewTab;
  Window(): { make(): void };
}

declare function Application(path: string): Chrome;

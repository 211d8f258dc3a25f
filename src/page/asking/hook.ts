// Runs in the page's own world, as no other can see a call that makes the browser ask the person. It passes each call
// through, and defines no global.
import type { Asked } from '../protocol/core.js';
import { ASKED_EVENT, RECALL_EVENT, REQUESTS, type RequestName } from './requests.js';

interface Pending {
  id: number;
  name: RequestName;
  /** Nothing until the browser has told them. */
  statuses?: PermissionStatus[];
}

type Method = (...args: unknown[]) => unknown;

// Taken now, since the page may replace them.
const dispatch = window.dispatchEvent.bind(window);
const { apply } = Reflect;
const Custom = CustomEvent;

const pending = new Set<Pending>();
let count = 0;

/** The browser asks one question at a time, the oldest first, and none about a permission that has been decided. */
function report(): void {
  const shown = [...pending].find(
    ({ statuses }) => statuses && (statuses.length === 0 || statuses.some(({ state }) => state === 'prompt')),
  );
  dispatch(new Custom(ASKED_EVENT, { detail: shown ? `${shown.name} ${shown.id}` : '' }));
}

/** Gives the function to call once the request has its answer. */
function begin(name: RequestName): () => void {
  const request: Pending = { id: ++count, name };
  const { permissions = [] }: Omit<Asked, 'id'> = REQUESTS[name];
  const queries = permissions.map(async (each) => navigator.permissions.query({ name: each as PermissionName }));
  pending.add(request);
  const end = (): void => void (pending.delete(request) && report());
  Promise.all(queries).then((statuses) => {
    request.statuses = statuses;
    for (const status of statuses) status.onchange = report;
    report();
  }, end);
  return end;
}

function wrap(owner: object | undefined, key: string, around: (call: Method, args: unknown[]) => unknown): void {
  const original: unknown = owner && Reflect.get(owner, key);
  if (!owner || typeof original !== 'function') return;
  const handler: ProxyHandler<CallableFunction> = {
    apply: (target, self, args) => around((...given) => apply(target, self, given), args),
  };
  Reflect.set(owner, key, new Proxy(original, handler));
}

function watchPromise(
  owner: object | undefined,
  key: string,
  name: RequestName | ((first: unknown) => RequestName),
): void {
  wrap(owner, key, (call, args) =>
    (call(...args) as Promise<unknown>).finally(begin(typeof name === 'string' ? name : name(args[0]))),
  );
}

function watchPosition(key: string): void {
  wrap(globalThis.Geolocation?.prototype, key, (call, args) => {
    const [found, failed, ...options] = args;
    if (typeof found !== 'function') return call(...args);
    const end = begin('location');
    const ending =
      (callback: unknown): Method =>
      (...answer) => {
        end();
        return typeof callback === 'function' ? callback(...answer) : undefined;
      };
    return call(ending(found), ending(failed), ...options);
  });
}

function devicesOf(constraints: unknown): RequestName {
  const { audio, video } = (constraints ?? {}) as MediaStreamConstraints;
  if (!video) return 'microphone';
  return audio ? 'cameraAndMicrophone' : 'camera';
}

function install(): void {
  addEventListener(RECALL_EVENT, (event) => {
    event.preventDefault();
    if (pending.size > 0) report();
  });
  watchPosition('getCurrentPosition');
  watchPosition('watchPosition');
  watchPromise(globalThis.Notification, 'requestPermission', 'notifications');
  watchPromise(globalThis.PushManager?.prototype, 'subscribe', 'notifications');
  watchPromise(globalThis.MediaDevices?.prototype, 'getUserMedia', devicesOf);
  watchPromise(globalThis.Clipboard?.prototype, 'read', 'clipboard');
  watchPromise(globalThis.Clipboard?.prototype, 'readText', 'clipboard');
  watchPromise(window, 'showOpenFilePicker', 'open');
  watchPromise(window, 'showDirectoryPicker', 'folder');
  watchPromise(window, 'showSaveFilePicker', 'save');
}

const hookedAlready = !dispatch(new Event(RECALL_EVENT, { cancelable: true }));
if (!hookedAlready) install();

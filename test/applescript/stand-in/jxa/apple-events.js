// NSAppleEventDescriptor. An event that was built by hand is read by the codes of Chrome's scripting.sdef.
import { deepEqual } from 'node:assert/strict';
import { strict } from '../strict.js';
import { createApplication } from './dictionary.js';
import { contents, nil, nsData, nsString, object } from './foundation.js';

const elements = { cwin: 'windows', CrTb: 'tabs' };
const properties = {
  ...{ 'ID  ': 'id', 'URL ': 'url', ldng: 'loading', pbnd: 'bounds', pmnd: 'minimized' },
  ...{ pidx: 'index', acTa: 'activeTab', acTI: 'activeTabIndex' },
};
const commands = {
  CrSuBack: 'goBack',
  'CrSuFwd ': 'goForward',
  CrSuRlod: 'reload',
  CrSustop: 'stop',
  coreclos: 'close',
};

const numberOf = (letters) => Buffer.from(letters).readUInt32BE();
const lettersOf = (code) => Buffer.from(Uint32Array.of(code).buffer).reverse().toString();
const typed = (descriptor, type) => {
  deepEqual(descriptor[contents].type, type);
  return descriptor[contents].value;
};

function descriptor(type, value, members = {}) {
  return object('NSAppleEventDescriptor', { type, value }, { descriptorType: numberOf(type), ...members });
}

function record(type, fields) {
  return descriptor(type, fields, {
    setDescriptorForKeyword(value, keyword) {
      fields[lettersOf(keyword)] = value;
    },
    coerceToDescriptorType: (code) => record(lettersOf(code), { ...fields }),
  });
}

function encode(value) {
  if (value === undefined) return nil;
  if (value === null) return descriptor('type', 'msng', { stringValue: nsString('msng') });
  if (typeof value === 'string') return descriptor('utxt', value, { stringValue: nsString(value) });
  if (typeof value === 'number') return descriptor('long', value, { int32Value: value });
  if (typeof value === 'boolean') return descriptor(value ? 'true' : 'fals', value, { booleanValue: value });
  if (Array.isArray(value)) {
    const members = { numberOfItems: String(value.length), descriptorAtIndex: (index) => encode(value[index - 1]) };
    return descriptor('list', value, members);
  }
  const { x, y, width, height } = value;
  const bytes = Buffer.from(Int16Array.of(y, x, y + height, x + width).buffer);
  const data = object('NSData', bytes, { base64EncodedStringWithOptions: () => nsString(bytes.toString('base64')) });
  return descriptor('qdrt', value, { data });
}

/** The object of the dictionary that holds what `specifier` names, and its key there. */
function locate(app, specifier) {
  const { want, form, seld, from } = typed(specifier, 'obj ');
  const container = from[contents].type === 'null' ? app : resolve(app, from);
  if (typed(form, 'enum') === 'prop') {
    const code = typed(seld, 'type');
    return [container, code === 'pnam' ? ('title' in container ? 'title' : 'name') : properties[code]];
  }
  const list = container[elements[typed(want, 'type')]];
  if (typed(form, 'enum') === 'ID  ') return [[list.byId(typed(seld, 'utxt'))], 0];
  if (seld[contents].type === 'long') return [list, typed(seld, 'long') - 1];
  deepEqual(typed(seld, 'abso'), 'all ');
  return [[list], 0];
}

function resolve(app, specifier) {
  const [container, key] = locate(app, specifier);
  return container[key];
}

function perform(app, command, { '----': direct, data, JvSc, kocl, insh, prdt }) {
  if (command === 'coregetd') return resolve(app, direct)();
  if (command === 'coresetd') return void Reflect.set(...locate(app, direct), data[contents].value);
  if (command === 'CrSuExJa') return resolve(app, direct).execute({ javascript: typed(JvSc, 'utxt') }) ?? null;
  if (command !== 'corecrel') return void resolve(app, direct)[commands[command]]();
  if (typed(kocl, 'type') === 'cwin') return app.Window().make();
  const { kobj, kpos } = typed(insh, 'insl');
  deepEqual([typed(kocl, 'type'), typed(kpos, 'enum')], ['CrTb', 'end ']);
  return resolve(app, kobj).push({ url: typed(typed(prdt, 'reco')['URL '], 'utxt') });
}

export function descriptorClass(state, services) {
  function appleEvent(eventClass, eventId, target) {
    const parameters = {};
    const reply = (fields) =>
      descriptor('aevt', fields, { paramDescriptorForKeyword: (keyword) => encode(fields[lettersOf(keyword)]) });
    return descriptor('aevt', parameters, {
      setParamDescriptorForKeyword(value, keyword) {
        parameters[lettersOf(keyword)] = value;
      },
      sendEventWithOptionsTimeoutError(_options, _seconds, error) {
        const app = createApplication({ pid: typed(target, 'kpid') }, state, services);
        try {
          return reply({ '----': perform(app, lettersOf(eventClass) + lettersOf(eventId), parameters) });
        } catch (failure) {
          if (failure.errorNumber === undefined) throw failure;
          // The system's errors come with no reply, and the browser's in one.
          if (![-600, -609, -1743].includes(failure.errorNumber)) return reply({ errn: failure.errorNumber });
          error.code = String(failure.errorNumber);
          return nil;
        }
      },
    });
  }
  return strict('NSAppleEventDescriptor', {
    nullDescriptor: descriptor('null'),
    get recordDescriptor() {
      return record('reco', {});
    },
    descriptorWithBundleIdentifier: (id) => descriptor('bund', id, { aeDesc: strict('Ref', { [contents]: id }) }),
    descriptorWithProcessIdentifier: (pid) => descriptor('kpid', pid),
    descriptorWithString: encode,
    descriptorWithInt32: encode,
    descriptorWithBoolean: encode,
    descriptorWithTypeCode: (code) => descriptor('type', lettersOf(code)),
    descriptorWithEnumCode: (code) =>
      descriptor('enum', lettersOf(code), { data: nsData(Buffer.from(Uint32Array.of(code).buffer)) }),
    descriptorWithDescriptorTypeData: (type, data) =>
      descriptor(lettersOf(type), lettersOf(data[contents].readUInt32LE())),
    appleEventWithEventClassEventIDTargetDescriptorReturnIDTransactionID: appleEvent,
  });
}

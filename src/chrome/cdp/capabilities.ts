import type { Deadline } from '../../base/deadline.js';
import { hasCode, TsaaganError, tolerate } from '../../base/errors.js';
import type { Capabilities, ConsoleEntry, PdfOptions, ViewportOverride } from '../../engine/capabilities.js';
import { deleteCookies, readCookies, writeCookies } from './cookies.js';
import { inBackground } from './link.js';
import { pageScript, thrownText } from './page-script.js';
import { fromPage } from './ports.js';
import type { CdpTab } from './tab.js';

/** Chrome cannot draw a taller image in one piece. */
const TALLEST_CAPTURE = 16_384;
const SCRIPT_GROUP = 'tsaagan-eval';
const siteData = 'local_storage,indexeddb,cache_storage,service_workers,file_systems';

async function print({ link }: CdpTab, { landscape, paper }: PdfOptions): Promise<Buffer> {
  const layout = { landscape, paperWidth: paper.width, paperHeight: paper.height, preferCSSPageSize: true };
  const { data } = await link.send('Page.printToPDF', { ...layout, printBackground: true });
  return Buffer.from(data, 'base64');
}

async function captureFullPage({ link }: CdpTab): Promise<Buffer> {
  const { width, height } = (await link.send('Page.getLayoutMetrics')).cssContentSize;
  const clip = { x: 0, y: 0, width, height, scale: Math.min(1, TALLEST_CAPTURE / Math.max(width, height)) };
  const { data } = await link.send('Page.captureScreenshot', {
    clip,
    captureBeyondViewport: true,
    optimizeForSpeed: true,
  });
  return Buffer.from(data, 'base64');
}

async function resize(tab: CdpTab, viewport: ViewportOverride | undefined): Promise<unknown[]> {
  const { link } = tab;
  if (!viewport && !tab.resized) return [];
  tab.resized = viewport !== undefined;
  return Promise.all([
    viewport
      ? link.send('Emulation.setDeviceMetricsOverride', { ...viewport, deviceScaleFactor: 0 })
      : link.send('Emulation.clearDeviceMetricsOverride'),
    link.send('Emulation.setTouchEmulationEnabled', { enabled: viewport?.mobile ?? false }),
  ]);
}

function scriptFailed(message: string): TsaaganError {
  return new TsaaganError(
    'script_error',
    `The script failed: ${message}`,
    'Correct it. Its last expression is its value.',
  );
}

/** Runs as in the console, where `await` works at the top and a `const` may be declared again. */
async function evaluate(tab: CdpTab, expression: string, timeout: number): Promise<{ value: unknown }> {
  const { link } = tab;
  try {
    const { result, exceptionDetails } = await link.send('Runtime.evaluate', {
      expression,
      replMode: true,
      objectGroup: SCRIPT_GROUP,
      timeout,
    });
    // It was refused before it ran, so running it again as the body of a function repeats nothing.
    if (
      exceptionDetails &&
      thrownText(exceptionDetails) === 'SyntaxError: Illegal return statement' &&
      !exceptionDetails.stackTrace
    ) {
      return await evaluate(tab, `(async () => {${expression}\n})()`, timeout);
    }
    if (exceptionDetails) throw scriptFailed(thrownText(exceptionDetails));
    if (!result.objectId) return { value: result.type === 'bigint' ? result.description : (result.value ?? null) };
    if (result.type === 'function' || result.subtype === 'node' || result.subtype === 'error')
      return { value: result.description };
    const asJson = {
      objectId: result.objectId,
      functionDeclaration: 'async function () { return JSON.stringify(await this) }',
    };
    const awaited = await link.send('Runtime.callFunctionOn', { ...asJson, awaitPromise: true });
    if (awaited.exceptionDetails) throw scriptFailed(thrownText(awaited.exceptionDetails));
    return { value: JSON.parse(awaited.result.value ?? 'null') };
  } catch (error) {
    throw hasCode(error, 'internal') ? scriptFailed('it was stopped before it ended.') : error;
  } finally {
    inBackground(link.send('Runtime.releaseObjectGroup', { objectGroup: SCRIPT_GROUP }));
  }
}

export function capabilitiesOf(tab: CdpTab, deadline: Deadline): Capabilities {
  const { link, requests, interception } = tab;
  const ofPage = async <T>(work: Promise<T>, what: string): Promise<T> =>
    (
      await fromPage(
        tab,
        work.then((value) => ({ value })),
        deadline,
        what,
      )
    ).value;
  const run = async (expression: string): Promise<unknown> =>
    (await ofPage(evaluate(tab, expression, Math.ceil(deadline.remainingMs)), 'the script to end')).value;
  return {
    pdf: (options) => ofPage(print(tab, options), 'the PDF'),
    fullPage: () => ofPage(captureFullPage(tab), 'a screenshot'),
    watchingSince: requests.since,
    sawPageLoad: () => requests.sawPageLoad,
    requests: () => requests.records,
    responseBody: (id) => ofPage(requests.body(id).catch(tolerate('internal', 'document_gone')), 'the body'),
    async consoleEntries(): Promise<ConsoleEntry[]> {
      await deadline.race(tab.unlessDialog(tab.ready), 'the page to answer');
      return tab.consoleEntries;
    },
    cookies: () => deadline.race(readCookies(link), 'the cookies'),
    setCookies: (cookies) => deadline.race(writeCookies(link, cookies), 'the cookies to be set'),
    deleteCookies: (cookies) => deadline.race(deleteCookies(link, cookies), 'the cookies to go'),
    clearStorage: (origin) =>
      deadline.race(
        link.send('Storage.clearDataForOrigin', { origin, storageTypes: siteData }),
        'the storage to be cleared',
      ),
    evaluate: run,
    callInPage: (script, argument) =>
      run(`(() => { ${pageScript(script)}; return script.default(${JSON.stringify(argument)}) })()`),
    resize: async (viewport) => void (await ofPage(resize(tab, viewport), 'the page to take its size')),
    setRoutes: (routes) => ofPage(interception.setRoutes(routes), 'the routes to apply'),
    async withHttpLogin(login, work): ReturnType<typeof work> {
      await ofPage(interception.useSiteLogin(login), 'the page to answer');
      return work().finally(() => inBackground(interception.useSiteLogin(undefined)));
    },
  };
}

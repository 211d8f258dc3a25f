import type { Deadline } from '../base/deadline.js';
import { TsaaganError, tolerate } from '../base/errors.js';
import type { AttachedTab, Connection } from '../chrome/cdp/connection.js';
import { advertisedEndpoint, connectTo, parseEndpoint, switchOnDebugging } from '../chrome/cdp/endpoint.js';
import { Link } from '../chrome/cdp/link.js';
import { OnDemandDebugger } from '../chrome/cdp/on-demand-debugger.js';
import { isTab } from '../chrome/cdp/targets.js';
import { type Driver, type PageChannel, type TabId, TOP_FRAME } from '../engine/ports.js';
import type { StartOptions } from '../engine/start-options.js';
import { type NativeDriver, openNative } from '../native/driver.js';
import type { PageReply, PageRequest } from '../page/protocol/core.js';

/** A twin of the tab may be asleep or showing a dialog, and then never answers. */
const ANSWER_MS = 2000;

const withoutHash = (url: string): string => url.replace(/#.*/s, '');

function noDebugger(problem: string): TsaaganError {
  return new TsaaganError('unsupported', problem, `Run \`tsaagan ext-setup\`, or ${switchOnDebugging}.`);
}

/** Asked in a world of our own, since the page could answer anything in its own. */
async function timeOriginOf(tab: AttachedTab): Promise<unknown> {
  const link = new Link(tab);
  const { frameTree } = await link.send('Page.getFrameTree');
  const world = await link.send('Page.createIsolatedWorld', { frameId: frameTree.frame.id, worldName: 'tsaagan' });
  const { result } = await link.send('Runtime.evaluate', {
    expression: 'performance.timeOrigin',
    contextId: world.executionContextId,
  });
  return result.value;
}

/** Apple Events and the debugger name tabs differently. Among those at its address, the tab is known by its document. */
async function attachToSameTab(
  connection: Connection,
  channel: PageChannel,
  id: TabId,
  deadline: Deadline,
): Promise<AttachedTab> {
  const request: PageRequest = { method: 'timeOrigin' };
  const reply: PageReply = JSON.parse(await channel.run(id, TOP_FRAME, JSON.stringify(request), deadline));
  const { targetInfos } = await deadline.race(
    connection.link.send('Target.getTargets'),
    'the browser to list its tabs',
  );
  const candidates = targetInfos.filter(
    (target) => isTab(target) && withoutHash(target.url) === withoutHash(reply.url),
  );
  const examined = await Promise.all(
    candidates.map(async ({ targetId }) => {
      const tab = await deadline.race(connection.attach(targetId), 'the debugger to reach the tab');
      const answer = deadline
        .within(candidates.length > 1 ? ANSWER_MS : deadline.totalMs)
        .race(timeOriginOf(tab), 'a tab to answer');
      const timeOrigin = await answer.catch(
        tolerate('timeout', 'cancelled', 'document_gone', 'tab_gone', 'restricted_page'),
      );
      return { tab, same: 'value' in reply && timeOrigin === reply.value };
    }),
  );
  const [match, another] = examined.filter(({ same }) => same);
  const chosen = another ? undefined : match?.tab;
  await Promise.all(examined.map(({ tab }) => tab !== chosen && tab.detach().catch(tolerate('tab_gone'))));
  if (chosen) return chosen;
  throw noDebugger(
    another
      ? 'The debugger cannot tell this tab from another at its address.'
      : 'The debugging endpoint does not show this tab.',
  );
}

/**
 * Gives a native driver that has no extension its capabilities, by an endpoint that the user has switched on.
 * Nothing connects until a verb needs it. Chrome asks the user about each connection, so the one is then kept.
 */
function withEndpointDebugger(driver: NativeDriver, given: URL | undefined): Driver {
  let connecting: Promise<Connection> | undefined;

  const open = async (deadline: Deadline): Promise<Connection> => {
    const endpoint = given ?? advertisedEndpoint(String(driver.describe().profile));
    if (!endpoint) throw noDebugger('This needs the debugger, and neither the extension nor remote debugging is on.');
    const connection = await connectTo(endpoint, deadline).catch((error: TsaaganError) => {
      throw error.code === 'no_browser' ? noDebugger(`This needs the debugger. ${error.message}`) : error;
    });
    void connection.link.closed.then(() => {
      connecting = undefined;
    });
    return connection;
  };
  const onDemand = new OnDemandDebugger(async (tab, deadline) => {
    connecting ??= open(deadline).catch((error: unknown) => {
      connecting = undefined;
      throw error;
    });
    return attachToSameTab(await connecting, driver.channel, tab, deadline);
  });

  return {
    ...driver,
    withCapabilities: (tab, deadline, use) => onDemand.withCapabilities(tab, deadline, use),
    async close(): Promise<void> {
      void connecting?.then((connection) => connection.close(), tolerate('unsupported', 'cancelled'));
      await driver.close();
    },
  };
}

export async function openNativeWithFallback(options: StartOptions, deadline: Deadline): Promise<Driver> {
  const endpoint = options.cdp ? parseEndpoint(options.cdp) : undefined;
  const driver = await openNative(options, deadline);
  const { withCapabilities } = driver;
  return withCapabilities ? { ...driver, withCapabilities } : withEndpointDebugger(driver, endpoint);
}

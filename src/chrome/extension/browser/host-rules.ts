// The declarativeNetRequest rules that keep some tabs to some hosts.
import { type AllowedHost, isOnHosts } from '../../../base/allowed-hosts.js';
import { NOWHERE_PATH } from '../protocol.js';

type Rule = Omit<chrome.declarativeNetRequest.Rule, 'id'>;
type Condition = chrome.declarativeNetRequest.RuleCondition;
type ResourceTypes = NonNullable<Condition['resourceTypes']>;

/** The kinds of request that carry data. Images, styles, fonts, media and scripts are never stopped. */
const DATA: ResourceTypes = ['xmlhttprequest', 'ping', 'websocket', 'webtransport', 'csp_report'];

export interface OpenTab {
  id: number;
  /** Empty until it has shown a page. */
  url: string;
  /** Selected in the window that had the focus last. */
  inFront: boolean;
}

const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);

/** Stops the requests that meet `scope`, unless they go to one of the hosts. */
function stopping(hosts: AllowedHost[], scope: Condition): Rule[] {
  const excludedRequestDomains = unlessEmpty(hosts.filter(({ port }) => !port).map(({ domain }) => domain));
  // Blocking a page would put an error page in the place of the present one. An answer with no content leaves it be.
  const action: Rule['action'] = scope.resourceTypes?.includes('main_frame')
    ? { type: 'redirect', redirect: { extensionPath: NOWHERE_PATH } }
    : { type: 'block' };
  const onOnePort = hosts
    .filter(({ port }) => port)
    .map(({ domain, port }) => allowing({ ...scope, urlFilter: `||${domain}:${port}/` }));
  return [{ priority: 1, action, condition: { ...scope, excludedRequestDomains } }, ...onOnePort];
}

const allowing = (condition: Condition): Rule => ({ priority: 2, action: { type: 'allow' }, condition });

/** The rules for `tabIds`, which share a list. `others` are the rest of the browser's tabs, which must not notice. */
export function rulesFor(hosts: AllowedHost[], tabIds: number[], others: OpenTab[]): Rule[] {
  const domains = hosts.map(({ domain }) => domain);
  const loaded = others.filter(({ url }) => url !== '');
  // A rule can name who asks only by domain, so it leaves out those that one of these tabs shows.
  const domainsNotIn = (tabs: OpenTab[]): string[] | undefined =>
    unlessEmpty(
      domains.filter((domain) => !tabs.some(({ url }) => /^http/.test(url) && isOnHosts([{ domain, port: '' }], url))),
    );
  const openers = domainsNotIn(loaded.filter(({ inFront }) => inFront));
  const workers = domainsNotIn(loaded);
  // A new tab asks for its page before a rule can name the tab. Only the tab in front can open one.
  const newTabs = { initiatorDomains: openers, excludedTabIds: unlessEmpty(loaded.map(({ id }) => id)) };
  // What a service worker fetches belongs to no tab.
  const noTab = { initiatorDomains: workers, tabIds: [chrome.tabs.TAB_ID_NONE] };
  return [
    ...stopping(hosts, { tabIds, resourceTypes: ['main_frame'] }),
    ...stopping(hosts, { tabIds, resourceTypes: DATA }),
    ...stopping(hosts, { tabIds, resourceTypes: ['sub_frame'], excludedRequestMethods: ['get'] }),
    ...(openers ? stopping(hosts, { ...newTabs, resourceTypes: ['main_frame'] }) : []),
    ...(workers ? stopping(hosts, { ...noTab, resourceTypes: DATA }) : []),
    // A frame from elsewhere, such as a map or a card field, may talk to its own site.
    allowing({ tabIds, resourceTypes: DATA, domainType: 'firstParty', excludedInitiatorDomains: unlessEmpty(domains) }),
  ];
}

import { z } from 'zod';
import { TsaaganError } from '../base/errors.js';
import { goTo, stayBlank } from '../engine/actions/navigation.js';
import type { Call } from '../engine/call.js';
import type { WindowInfo } from '../engine/ports.js';
import type { ListedTab } from '../engine/session/session.js';
import { parseAddress } from '../engine/url.js';
import { requireTabAllowed, visibleTabs } from '../safety/policy/page-access.js';
import { sessionVerb } from './define.js';
import { address, arrivalSchema, NAVIGATION_MS, navigate } from './navigation.js';
import { actionArgs, phrase } from './targeting.js';

const tabSchema = z.object({
  index: z.number(),
  id: z.string(),
  url: z.string(),
  title: z.string(),
  active: z.boolean(),
});

const whichTab = z.object({
  index: z.number().int().min(0).optional().describe('Its place in `tabs`, from 0.'),
  id: z.string().optional().describe('Its id, which never changes.'),
  url: phrase('A part of its address, which no other tab has.'),
});

const CLOSING_MS = 3000;

const shown = ({ index, id, url, title, active }: ListedTab): z.infer<typeof tabSchema> => ({
  index,
  id,
  url,
  title,
  active,
});

function pick(all: ListedTab[], { index, id, url }: z.infer<typeof whichTab>): ListedTab {
  const tabs = all.filter((tab) => tab.url.includes(url ?? ''));
  if (url !== undefined && tabs.length > 1)
    throw new TsaaganError('ambiguous_target', `${tabs.length} tabs have that address.`, 'Choose one by its `id`.');
  const named = (index ?? id ?? url) !== undefined;
  const tab = tabs.find((each) =>
    named ? (index ?? each.index) === each.index && (id ?? each.id) === each.id : each.active,
  );
  if (tab) return tab;
  throw new TsaaganError(
    'not_found',
    `There is no such tab among the ${all.length} of this session.`,
    'List them with `tabs`.',
  );
}

function matchesFilter({ url, title }: ListedTab, filter: string): boolean {
  const text = `${url} ${title}`.toLowerCase();
  let from = 0;
  return filter
    .toLowerCase()
    .split('*')
    .every((part) => {
      const at = text.indexOf(part, from);
      from = at + part.length;
      return at >= 0;
    });
}

/** Each window with a tab that this session may see, described by that tab if another session has the selected one. */
async function listWindows(call: Call): Promise<{ windows: WindowInfo[]; targeted: string | undefined }> {
  const { session, deadline } = call;
  const [all, tabs] = await Promise.all([session.driver.channel.windows(deadline), visibleTabs(session, call)]);
  const windows = all.flatMap((window) => {
    const own = tabs.filter(({ windowId }) => windowId === window.id);
    const tab = own.find(({ active }) => active) ?? own.find(({ id }) => id === window.tabId) ?? own[0];
    return tab ? { id: window.id, title: tab.title, url: tab.url, tabId: tab.id } : [];
  });
  return { windows, targeted: tabs.find(({ active }) => active)?.windowId };
}

export const tabVerbs = [
  sessionVerb({
    name: 'tabs',
    summary: 'List the tabs. The active one is the one that this session works on.',
    kind: 'read',
    pageless: true,
    args: z.object({ filter: phrase('Part of an address or a title. `*` stands for anything.') }),
    positional: ['filter'],
    result: z.object({ tabs: z.array(tabSchema) }),
    async run(call, { filter }) {
      const { session, deadline } = call;
      if (!session.current) await session.tab(deadline);
      return {
        tabs: (await visibleTabs(session, call))
          .filter((tab) => filter === undefined || matchesFilter(tab, filter))
          .map(shown),
      };
    },
  }),
  sessionVerb({
    name: 'switch_tab',
    summary: 'Work on another tab.',
    kind: 'manage',
    pageless: true,
    recorded: true,
    args: whichTab.refine(
      ({ index, id, url }) => (index ?? id ?? url) !== undefined,
      '`switch_tab` needs `index`, `id` or `url`',
    ),
    positional: ['index'],
    result: tabSchema,
    async run(call, args) {
      const { session, deadline } = call;
      const tab = pick(await visibleTabs(session, call), args);
      requireTabAllowed(call, tab);
      await session.pin(tab.id, deadline, { chosen: true });
      await session.driver.input.rememberFocus?.(tab.id, deadline);
      await session.driver.channel.activateTab(tab.id, deadline);
      return shown({ ...tab, active: true });
    },
  }),
  sessionVerb({
    name: 'new_tab',
    summary: 'Open a tab and work on it.',
    kind: 'act',
    leavesPage: true,
    args: z.object({ url: address.optional().describe('The address to open in it.'), ...actionArgs }),
    positional: ['url'],
    result: arrivalSchema.extend({ id: z.string() }),
    timeoutMs: NAVIGATION_MS,
    async run(call, args) {
      const tab = await call.session.openTab(call.deadline);
      const url = parseAddress(args.url ?? 'about:blank');
      const arrival = await navigate(call, args, (act) =>
        url.href === 'about:blank' ? stayBlank(act) : goTo(act, url, false),
      );
      return { id: tab.id, ...arrival };
    },
  }),
  sessionVerb({
    name: 'close_tab',
    summary: 'Close a tab, by default the current one.',
    kind: 'manage',
    pageless: true,
    recorded: true,
    args: whichTab,
    positional: ['index'],
    result: z.object({ closed: tabSchema, remaining: z.number() }),
    async run(call, args) {
      const { session, deadline } = call;
      const { channel } = session.driver;
      const tab = pick(await visibleTabs(session, call), args);
      requireTabAllowed(call, tab);
      // A browser quits with its last tab.
      if ((await channel.tabIds(deadline)).length === 1) await session.openTab(deadline);
      const watched = session.watched(tab.id);
      await channel.closeTab(tab.id, deadline);
      const gone = await deadline.within(CLOSING_MS).poll(async () => {
        if (watched?.dialog?.type === 'beforeunload') throw watched.dialogError(watched.dialog);
        return !(await channel.tabIds(deadline)).includes(tab.id);
      });
      if (!gone)
        throw new TsaaganError(
          'dialog_open',
          'The tab did not close: its page may be asking whether to leave.',
          'Switch to it, and answer with `handle_dialog`.',
        );
      session.forget(tab.id);
      return { closed: shown(tab), remaining: (await session.listTabs(deadline)).length };
    },
  }),
  sessionVerb({
    name: 'windows',
    summary: "List the browser's windows, front to back.",
    kind: 'read',
    pageless: true,
    args: z.object({}),
    result: z.object({
      targeted: z.string().optional(),
      windows: z.array(z.object({ id: z.string(), title: z.string(), url: z.string() })),
    }),
    async run(call) {
      const { windows, targeted } = await listWindows(call);
      return { targeted, windows: windows.map(({ id, title, url }) => ({ id, title, url })) };
    },
  }),
  sessionVerb({
    name: 'target_window',
    summary: 'Work on the selected tab of another window.',
    kind: 'manage',
    pageless: true,
    args: z.object({ id: z.string().describe('Its id, from `windows`.') }),
    positional: ['id'],
    result: z.object({ targeted: z.string(), url: z.string(), title: z.string() }),
    async run(call, { id }) {
      const window = (await listWindows(call)).windows.find((each) => each.id === id.trim());
      if (!window)
        throw new TsaaganError('not_found', `There is no window ${JSON.stringify(id)}.`, 'List them with `windows`.');
      requireTabAllowed(call, { id: window.tabId, url: window.url });
      await call.session.pin(window.tabId, call.deadline);
      return { targeted: window.id, url: window.url, title: window.title };
    },
  }),
] as const;

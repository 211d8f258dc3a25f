import { existsSync, readFileSync, statSync } from 'node:fs';
import { escapeControls } from '../../base/controls.js';
import { REPORT_PICTURE_BYTES } from '../../base/limits.js';
import type { Verify } from '../../engine/verify/verify.js';
import { isHeld, type Summary, subjectOf } from './summary.js';
import type { TrailEntry } from './trail.js';

export interface Report extends Summary {
  ok: true;
  version: 1;
  generatedAt: string;
  mode: string;
  url: string;
  title: string;
  summary: { actions: number; failures: number; handoffs: number; recordedSteps: number };
  actions: TrailEntry[];
}

function verdictOf(entry: TrailEntry): string {
  const { effect } = (entry.result.verify ?? {}) as Partial<Verify>;
  return entry.ok
    ? `ok${effect ? `, effect ${effect}` : ''}`
    : `${isHeld(entry) ? 'held for the person' : 'failed'} (${entry.result.code})`;
}

/** What proves the entry, or why it failed, a line each. All of it may be page text. */
function detailsOf(entry: TrailEntry): string[] {
  const { args, result } = entry;
  const verify = (result.verify ?? {}) as Partial<Verify>;
  const expectations = Object.entries(verify).filter(([key]) => key.startsWith('expect'));
  return [
    subjectOf(entry) || (Object.keys(args).length > 0 && JSON.stringify(args)),
    result.error,
    result.warning,
    verify.urlChanged && `went to ${verify.urlAfter}`,
    verify.value !== undefined && `holds ${JSON.stringify(verify.value)}`,
    expectations.length > 0 && JSON.stringify(Object.fromEntries(expectations)),
    ...(verify.downloads ?? []).map(({ name, size }) => `downloaded ${name} (${size} bytes)`),
    ...(verify.changes ?? []).map((line) => line.replace(/ \[ref=e\d+\]/g, '')),
    result.text,
  ].filter((line): line is string => typeof line === 'string' && line !== '');
}

function pictureOf({ action, result }: TrailEntry): string | undefined {
  const path = action === 'screenshot' ? result.path : result.screenshot;
  return typeof path === 'string' && path.endsWith('.png') && existsSync(path) ? path : undefined;
}

function summaryOf({ done, failed, waiting, mode, generatedAt }: Report): string {
  return `${done.length} done, ${failed.length} failed, ${waiting.length} waiting for you. Mode ${mode}, ${generatedAt}.`;
}

/** What needs the reader comes first. */
function sectionsOf({ waiting, failed, done }: Report): { title: string; lines: string[] }[] {
  return [
    { title: 'Waiting for you', lines: waiting },
    { title: 'Failed', lines: failed },
    { title: 'Done', lines: done },
  ].filter(({ lines }) => lines.length > 0);
}

const headingOf = (entry: TrailEntry): string => `${entry.action}: ${verdictOf(entry)}`;
const timeOf = ({ ts, durationMs }: TrailEntry): string =>
  `${new Date(ts).toISOString().slice(11, 19)} UTC, ${durationMs} ms`;

/** Page text goes only in indented code blocks, which nothing in them can end. */
function toMarkdown(report: Report): string {
  const code = (lines: string[]): string =>
    lines
      .flatMap((line) => line.split(/\r\n|[\r\n]/))
      .map((line) => `    ${escapeControls(line)}\n`)
      .join('');
  const entries = report.actions.map(
    (entry, index) => `### ${index + 1}. ${headingOf(entry)}\n\n${timeOf(entry)}\n\n${code(detailsOf(entry))}`,
  );
  const sections = sectionsOf(report).map(({ title, lines }) => `## ${title}\n\n${code(lines)}`);
  const head = `# Tsaagan report\n\n${summaryOf(report)}\n\n${code([report.title, report.url])}`;
  return [head, ...sections, '## Each action\n', ...entries].join('\n');
}

const STYLE = `body{font:15px/1.5 system-ui,sans-serif;max-width:56rem;margin:2rem auto;padding:0 1rem;color:#1c2330}
ol{list-style:none;padding:0;border-left:2px solid #d4d9e2}li{position:relative;padding:0 0 1rem 1.4rem}
li::before{content:"";position:absolute;left:-7px;top:.45rem;width:12px;height:12px;border-radius:50%;background:#1a7f45}
.failed::before{background:#c62828}.handoff::before,.doubtful::before{background:#c77700}small{color:#5b6575;margin-left:.6rem}
pre{margin:.3rem 0 0;padding:.5rem .7rem;background:#f4f6f9;white-space:pre-wrap;overflow-wrap:anywhere;font-size:13px}
section p{margin:.25rem 0;overflow-wrap:anywhere}h2{font-size:1.15rem;margin:1.6rem 0 .5rem}
img{max-width:100%;margin-top:.5rem;border:1px solid #d4d9e2}`;

function toHtml(report: Report): string {
  const text = (raw: string): string =>
    escapeControls(raw).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
  let room = REPORT_PICTURE_BYTES;
  const figureOf = (entry: TrailEntry): string => {
    const picture = pictureOf(entry);
    if (!picture) return '';
    room -= statSync(picture).size;
    if (room < 0) return `<p>There was no room for this picture: ${text(picture)}</p>`;
    return `<img alt="The page at this step" src="data:image/png;base64,${readFileSync(picture, 'base64')}">`;
  };
  // From the end, so that it is the latest pictures that are kept.
  const entries = report.actions.toReversed().map((entry, back) => {
    const details = detailsOf(entry).join('\n');
    const kind = isHeld(entry) ? 'handoff' : !entry.ok ? 'failed' : entry.result.warning ? 'doubtful' : 'ok';
    return `<li class="${kind}"><b>${report.actions.length - back}. ${text(headingOf(entry))}</b><small>${timeOf(entry)}</small>${details && `<pre>${text(details)}</pre>`}${figureOf(entry)}</li>`;
  });
  const sections = sectionsOf(report).map(
    ({ title, lines }) => `<section><h2>${title}</h2>${lines.map((line) => `<p>${text(line)}</p>`).join('')}</section>`,
  );
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Tsaagan report</title><style>${STYLE}</style><h1>Tsaagan report</h1>
<p>${summaryOf(report)}<br>${text(report.title)} <small>${text(report.url)}</small></p>
${sections.join('\n')}
<h2>Each action</h2><ol>\n${entries.reverse().join('\n')}\n</ol></html>\n`;
}

export const reportFormats = {
  json: (report: Report): string => `${escapeControls(JSON.stringify(report, null, 2))}\n`,
  md: toMarkdown,
  html: toHtml,
};

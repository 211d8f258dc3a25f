import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { everyday } from '../../src/clients/mcp/offers.ts';

// A hint that names a verb or an argument which MCP lacks sends a model down a dead end.

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const filesIn = (folder) =>
  readdirSync(new URL(`../../${folder}`, import.meta.url), { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => `${folder}/${name}`);
const definedIn = (path) => [...read(path).matchAll(/^ +name: '(\w+)',$/gm)].map(([, name]) => name);
const offers = new Map(everyday.map(({ verb, args }) => [verb, [...args, 'timeout']]));
const verbs = new Set(filesIn('src/verbs').flatMap(definedIn));

/** Only verbs that MCP does not offer get these hints. */
const NOT_REACHED = ['src/page/inspection/site-data.ts'];

/** The source without its comments, and without the descriptions of arguments, which are help and not hints. */
const hintsIn = (path) =>
  read(path)
    .replace(/\/\*.*?\*\/|^\s*\/\/.*?$|\.describe\(.*?['"`],?\s*\)|summary:.*?['`],$/gms, '')
    .replaceAll('\\`', '`');

/** `tools` are those whose arguments a bare `name=` may mean. */
function deadEnds(source, tools) {
  const argumentsIn = (text) => [...text.matchAll(/(\w+)=/g)].map(([, name]) => name);
  const named = [...source.matchAll(/`(\w+)((?: \w+=[^\s`]*)*)`/g)].filter(([, verb]) => verbs.has(verb));
  const taken = tools.flatMap((verb) => offers.get(verb));
  const commands = named.filter(([, verb, args]) =>
    offers.has(verb) ? argumentsIn(args).some((arg) => !offers.get(verb).includes(arg)) : !taken.includes(verb),
  );
  // A command that begins with `tsaagan` is for the person to run.
  const prose = source.replace(/`(tsaagan )?\w+( \w+=[^\s`]*)+`/g, '');
  const bare = prose.match(/(?<=[a-z,:] |'|\. )[a-zA-Z_]+=(?=[ .,'A-Z\d]|true|false|\$\{)/g) ?? [];
  return [...commands.map(([command]) => command), ...bare.filter((arg) => !taken.includes(arg.slice(0, -1)))];
}

test('MCP offers every verb and argument that a hint about the page mentions', () => {
  const shared = ['engine', 'page', 'vision', 'som']
    .flatMap((folder) => filesIn(`src/${folder}`))
    .filter((path) => !NOT_REACHED.includes(path))
    .map((path) => [path, hintsIn(path), [...offers.keys()]]);
  const own = filesIn('src/verbs')
    .flatMap((path) =>
      hintsIn(path)
        .split(/^ +name: '(?=\w+',$)/m)
        .slice(1),
    )
    .map((source) => [source.slice(0, source.indexOf("'")), source])
    .flatMap(([verb, source]) => (offers.has(verb) ? [[verb, source, [verb]]] : []));
  expect(own).toHaveLength(offers.size);
  const found = [...shared, ...own].flatMap(([where, source, tools]) =>
    deadEnds(source, tools).map((hint) => `${where}: ${hint}`),
  );
  expect(found).toEqual([]);
});

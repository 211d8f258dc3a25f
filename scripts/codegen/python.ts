import { mainArgument } from '../../src/clients/sdk/methods.js';
import type { Catalogue, JsonSchema, VerbDescription } from '../../src/daemon/catalogue.js';

/** The methods that take more than their main argument by position. */
const BY_POSITION: Record<string, string[]> = {
  assert: ['text', 'url', 'selectorVisible'],
  click: ['ref', 'selector', 'text', 'expectText', 'expectGone'],
  console_log: ['limit'],
  goto: ['url', 'expectText'],
  network: ['filter', 'limit'],
  screenshot: ['path', 'fullPage'],
  snapshot: ['full'],
  type: ['text', 'ref', 'selector', 'submit', 'expectText'],
};

const RESERVED: Record<string, string> = {
  assert: 'assert_state',
  from: 'from_',
  import: 'import_',
  pass: 'pass_',
  in: 'in_',
  as: 'as_',
};
const TYPES: Record<string, string> = {
  string: 'str',
  integer: 'int',
  number: 'float',
  boolean: 'bool',
  object: 'Mapping[str, Any]',
  null: 'None',
};

/** clients/python/tsaagan/_verbs.py */
export function pythonMethods({ verbs, common }: Catalogue): string {
  const browserless = verbs.filter(({ scope }) => scope === 'daemon').map(({ name }) => `    "${name}",`);
  return `# Generated from the verb table by \`npm run generate\`. Do not edit.
from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, Literal, Mapping, Sequence

from ._result import TsaaganResult

NEED_NO_BROWSER = {
${browserless.join('\n')}
}


class Verbs(ABC):
    @abstractmethod
    def _call(self, action: str, parameters: Mapping[str, Any]) -> TsaaganResult: ...

${verbs.map((verb) => method(verb, common)).join('\n\n')}
`;
}

function method(verb: VerbDescription, common: Record<string, JsonSchema>): string {
  const schemas = { ...verb.input.properties, ...common };
  const keys = Object.keys(schemas);
  const leading = (BY_POSITION[verb.name] ?? [mainArgument(verb) ?? '']).filter((key) => keys.includes(key));
  const parameter = (key: string): string => {
    const required = verb.input.required?.includes(key) && leading.indexOf(key) < 1;
    return `${pythonName(key)}: ${pythonType(schemas[key] ?? {})}${required ? '' : ' | None = None'}`;
  };
  const parameters = [
    'self',
    ...leading.map(parameter),
    '*',
    ...keys.filter((key) => !leading.includes(key)).map(parameter),
  ];
  return `    def ${pythonName(verb.name)}(
${wrap(parameters, '        ')}
    ) -> TsaaganResult:
        ""${JSON.stringify(verb.summary)}""
        return self._call("${verb.name}", locals())`;
}

function wrap(items: string[], indent: string): string {
  const lines = [''];
  for (const item of items) {
    const line = lines.pop() ?? '';
    lines.push(...(line && line.length + item.length > 108 ? [line, `${item},`] : [`${line} ${item},`.trim()]));
  }
  return lines.map((line) => indent + line).join('\n');
}

/** The daemon matches names whatever their case and separators, so these need no mapping back. */
function pythonName(name: string): string {
  return RESERVED[name] ?? name.replaceAll('-', '_').replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

function pythonType(schema: JsonSchema): string {
  if (schema.anyOf) return [...new Set(schema.anyOf.map(pythonType))].join(' | ');
  if (schema.enum) return `Literal[${schema.enum.map((value) => JSON.stringify(value)).join(', ')}]`;
  if (schema.type === 'array') return `Sequence[${pythonType(schema.items ?? {})}]`;
  return [schema.type ?? '']
    .flat()
    .map((type) => TYPES[type] ?? 'Any')
    .join(' | ');
}

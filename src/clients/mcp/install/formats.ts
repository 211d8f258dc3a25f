// Editing one entry of a settings file, and leaving the rest of its text as it is.
import * as toml from '@decimalturn/toml-patch';
import { applyEdits, createScanner, findNodeAtLocation, modify, parseTree } from 'jsonc-parser';
import { parseJsonc } from '../../../base/jsonc.js';
import type { Args } from '../../../daemon/wire.js';

export interface SettingsFormat {
  /** Throws an error whose message names the line. */
  parse(text: string): unknown;
  /** Sets `section.name` to `entry`. */
  set(text: string, section: string, name: string, entry: Args): string;
  remove(text: string, section: string, name: string): string;
}

const lineEnding = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

export const jsonWithComments: SettingsFormat = {
  parse: (text) => parseJsonc(text) ?? {},
  set(text, section, name, entry): string {
    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
    const eol = lineEnding(text);
    const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent[0] === ' ' ? indent.length : 4, eol };
    const document = parseTree(text) ? text : `${text}${text.trim() && eol}{}${eol}`;
    // First in its object, so that no comma is put between a neighbour and its comment.
    return applyEdits(
      document,
      modify(document, [section, name], entry, { formattingOptions, getInsertionIndex: () => 0 }),
    );
  },
  // `modify` would take the neighbours' comments away with the entry.
  remove(text, section, name): string {
    const tree = parseTree(text);
    const property = tree && findNodeAtLocation(tree, [section, name])?.parent;
    if (!property) return text;
    const end = property.offset + property.length;
    const before = text.slice(0, property.offset).replace(/(\r?\n)?[ \t]*$/, '');
    const following = commaAfter(text, end);
    const keptBreak = /\/\/[^\n]*$/.test(before) && !/^,?[ \t]*\r?\n/.test(text.slice(end)) ? lineEnding(text) : '';
    if (following !== undefined) return before + keptBreak + text.slice(end, following) + text.slice(following + 1);
    const siblings = property.parent?.children ?? [];
    const previous = siblings[siblings.indexOf(property) - 1];
    const preceding = previous && commaAfter(text, previous.offset + previous.length);
    const head = preceding === undefined ? before : before.slice(0, preceding) + before.slice(preceding + 1);
    return head + keptBreak + text.slice(end);
  },
};

function commaAfter(text: string, offset: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

export const tomlFormat: SettingsFormat = {
  parse(text): unknown {
    try {
      return toml.parse(text);
    } catch (error) {
      // The library's message quotes the file, which may hold keys.
      throw new Error(`not valid TOML at line ${(error as { line?: number }).line}`);
    }
  },
  set(text, section, name, entry): string {
    const settings = toml.parse(text);
    // A new table is appended as text, unless the servers are written as one inline table.
    if (settings[section]?.[name] || new RegExp(`^\\s*${section}\\s*=`, 'm').test(text)) {
      settings[section][name] = entry;
      return toml.patch(text, settings);
    }
    const eol = lineEnding(text);
    const table = `[${section}.${name}]\n${toml.stringify(entry)}`.replaceAll('\n', eol);
    return text.trim() ? `${text}${text.endsWith('\n') ? '' : eol}${eol}${table}` : table;
  },
  remove(text, section, name): string {
    const settings = toml.parse(text);
    delete settings[section][name];
    if (Object.keys(settings[section]).length === 0) delete settings[section];
    return toml.patch(text, settings);
  },
};

import { type ParseError, parse, printParseErrorCode, stripComments, visit } from 'jsonc-parser';
import { requireModestJson } from './limits.js';

export function requireModestJsonc(text: string, what: string): void {
  requireModestJson(stripComments(text), what);
}

/** JSON as people write it, with comments and trailing commas. An error names the line, and quotes nothing. */
export function parseJsonc(text: string, firstLine = 1): unknown {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return value;
  const line = firstLine + text.slice(0, first.offset).split('\n').length - 1;
  throw new Error(`${printParseErrorCode(first.error)} at line ${line}`);
}

export function commentsIn(text: string): string[] {
  const comments: string[] = [];
  visit(text, { onComment: (offset, length) => void comments.push(text.slice(offset, offset + length)) });
  return comments;
}

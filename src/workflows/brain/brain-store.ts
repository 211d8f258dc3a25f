import { existsSync, rmSync } from 'node:fs';
import type { Database } from 'node-sqlite3-wasm';
import { messageOf, TsaaganError } from '../../base/errors.js';
import { homeFolder, homePath } from '../../base/home.js';

const FORMAT = 1;

const SCHEMA = `
  CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    domain TEXT NOT NULL,
    text TEXT NOT NULL,
    key TEXT,
    ok INTEGER NOT NULL,
    untrusted INTEGER NOT NULL,
    count INTEGER NOT NULL DEFAULT 1,
    importance REAL NOT NULL,
    ts INTEGER NOT NULL,
    data TEXT,
    embedding BLOB
  );
  CREATE UNIQUE INDEX entries_by_key ON entries (kind, domain, key) WHERE key IS NOT NULL;
  CREATE INDEX entries_by_site ON entries (kind, domain, ok);
  CREATE INDEX entries_embedded ON entries (id) WHERE embedding IS NOT NULL;
  CREATE INDEX entries_procedures ON entries (key) WHERE kind = 'procedure';
  CREATE VIRTUAL TABLE entry_words USING fts5 (text, kind, content = entries, content_rowid = id, tokenize = 'porter unicode61');
  CREATE TRIGGER entry_added AFTER INSERT ON entries BEGIN
    INSERT INTO entry_words (rowid, text, kind) VALUES (new.id, new.text, new.kind);
  END;
  CREATE TRIGGER entry_removed AFTER DELETE ON entries BEGIN
    INSERT INTO entry_words (entry_words, rowid, text, kind) VALUES ('delete', old.id, old.text, old.kind);
  END;
  PRAGMA user_version = ${FORMAT};`;

let opening: Promise<Database> | undefined;

export const brainPath = (): string => homePath('brain.db');

export function hasBrain(): boolean {
  return existsSync(brainPath());
}

async function open(): Promise<Database> {
  const { default: sqlite } = await import('node-sqlite3-wasm');
  homeFolder();
  // The library locks by making a folder, which a killed daemon leaves behind. There is only ever one daemon.
  rmSync(`${brainPath()}.lock`, { recursive: true, force: true });
  const database = new sqlite.Database(brainPath());
  try {
    // This build never rolls a hot journal back, so it takes the write-ahead log, which needs the exclusive lock.
    database.exec('PRAGMA locking_mode = EXCLUSIVE');
    const format = Number(database.get('PRAGMA user_version')?.user_version);
    if (format > FORMAT) throw new Error('it is from a newer Tsaagan');
    database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
    if (format === 0) database.exec(`BEGIN; ${SCHEMA} COMMIT`);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

export function openBrain(): Promise<Database> {
  opening ??= open().catch((error: unknown) => {
    opening = undefined;
    throw new TsaaganError(
      'file_error',
      `${brainPath()} cannot be opened: ${messageOf(error)}.`,
      'Move it away to begin a new one.',
    );
  });
  return opening;
}

/** Closing moves the write-ahead log into the database, so that `brain.db` alone is a whole copy. */
export async function closeBrain(): Promise<void> {
  const database = await opening?.catch(() => undefined);
  opening = undefined;
  database?.close();
}

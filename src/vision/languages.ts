import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { distPath } from '../base/assets.js';
import { TsaaganError } from '../base/errors.js';
import { homePath } from '../base/home.js';
import { didYouMean } from '../base/suggest.js';

const DATA_FILE = /^(\w+)\.traineddata(\.gz)?$/;

export interface Language {
  code: string;
  path: string;
}

/** English from the package, and whatever the user has put in the state folder, which may replace it. */
function installed(): Map<string, string> {
  const folders = [distPath('ocr'), homePath('tessdata')].filter((folder) => existsSync(folder));
  return new Map(
    folders.flatMap((folder) =>
      readdirSync(folder).flatMap((file): [string, string][] => {
        const code = DATA_FILE.exec(file)?.[1];
        return code ? [[code.toLowerCase(), join(folder, file)]] : [];
      }),
    ),
  );
}

/** The data for `lang`: Tesseract codes such as `deu`, or several as `eng+deu`. */
export function findLanguages(lang: string): Language[] {
  const known = installed();
  const codes = new Set(lang.toLowerCase().match(/[^\s+,]+/g) ?? ['eng']);
  return [...codes].map((code) => {
    const path = known.get(code);
    if (path) return { code, path };
    const names = [...known.keys()];
    throw new TsaaganError(
      'unsupported',
      `No OCR data is installed for the language ${JSON.stringify(code)}. Installed: ${names.join(', ')}.`,
      `${didYouMean(code, names)}Languages have Tesseract's codes, such as deu or jpn. Put CODE.traineddata in ${homePath('tessdata')}.`,
    );
  });
}

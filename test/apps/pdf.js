import { readFileSync } from 'node:fs';
import { extractLinks, extractText, getDocumentProxy, getMeta } from 'unpdf';

/** What a reader can copy out of a PDF. */
export async function readPdf(path) {
  const pdf = await getDocumentProxy(new Uint8Array(readFileSync(path)));
  return {
    text: (await extractText(pdf, { mergePages: true })).text,
    links: (await extractLinks(pdf)).links,
    title: (await getMeta(pdf)).info.Title,
  };
}

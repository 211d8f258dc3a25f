import type { EventEmitter } from 'node:events';
import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Semaphore } from 'async-mutex';
import type { PSM, Worker } from 'tesseract.js';
import { distPath } from '../base/assets.js';
import type { Deadline } from '../base/deadline.js';
import { messageOf, TsaaganError, tolerate } from '../base/errors.js';
import type { Language } from './languages.js';
import { type Presentation, present, SHEET_MARGIN, type Strip } from './normalise.js';

/** A word, and how far it reaches across its strip. */
export interface RecognisedWord {
  text: string;
  left: number;
  width: number;
  /** From 0 to 100. */
  confidence: number;
}

const MOST_WORKERS = 4;
/** Fewer lines than this are read before another worker has started. */
const LINES_PER_WORKER = 8;
/** A worker holds about 100 MB. */
const IDLE_MS = 60_000;
const SINGLE_LINE = '7' as PSM;
const WORD_LEVEL = '5';

/** Tesseract on worker threads, which start on demand and end when they have been idle for a while. */
export class Recogniser {
  /** One slot for each worker. The first is there before its worker is. */
  private readonly slots = new Semaphore(1);
  private readonly idle: Worker[] = [];
  private helpers = 0;
  private waiting = 0;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(private readonly languages: Language[]) {}

  async recognise(strip: Strip, presentation: Presentation, deadline: Deadline): Promise<RecognisedWord[]> {
    const { image, zoom } = await present(strip, presentation);
    this.waiting++;
    const table = await this.slots.runExclusive(async () => {
      this.waiting--;
      this.idleTimer?.refresh();
      deadline.check('text to be read from the screen');
      const worker = this.idle.pop() ?? (await startWorker(this.languages));
      const wanted = Math.min(availableParallelism(), MOST_WORKERS, this.waiting / LINES_PER_WORKER);
      if (this.helpers + 2 <= wanted) void this.addHelper();
      try {
        return (await worker.recognize(image, {}, { text: false, tsv: true })).data.tsv ?? '';
      } finally {
        this.rest(worker);
      }
    });
    return table.split('\n').flatMap((row) => {
      const [level, , , , , , left, , width, , confidence, text] = row.split('\t');
      if (level !== WORD_LEVEL || !text?.trim()) return [];
      return {
        text,
        left: (Number(left) - SHEET_MARGIN) / zoom,
        width: Number(width) / zoom,
        confidence: Number(confidence),
      };
    });
  }

  /** Nothing waits for it to start. If it cannot, the workers that did carry on alone. */
  private async addHelper(): Promise<void> {
    this.helpers++;
    const worker = await startWorker(this.languages).catch(tolerate('file_error'));
    if (!worker) return;
    this.rest(worker);
    this.slots.release();
  }

  private rest(worker: Worker): void {
    this.idle.push(worker);
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => this.release(), IDLE_MS).unref();
  }

  async release(): Promise<void> {
    this.helpers = 0;
    this.slots.setValue(1);
    await Promise.all(this.idle.splice(0).map((worker) => worker.terminate()));
  }
}

async function startWorker(languages: Language[]): Promise<Worker> {
  const { createWorker, OEM } = (await import('tesseract.js')).default;
  // tesseract.js takes all languages from one folder. It unpacks a file by its content, whatever its name.
  const langPath = await mkdtemp(join(tmpdir(), 'tsaagan-tessdata-'));
  // It starts with no language, because only a later failure to load one is reported rather than left hanging.
  const worker = await createWorker([], OEM.LSTM_ONLY, {
    workerPath: distPath('ocr', 'worker.cjs'),
    langPath,
    gzip: false,
    cacheMethod: 'none',
    errorHandler: messageOf,
  });
  ignoreSecondVerdicts(worker);
  try {
    await Promise.all(languages.map(({ code, path }) => copyFile(path, join(langPath, `${code}.traineddata`))));
    await worker.reinitialize(languages.map(({ code }) => code).join('+'));
    await worker.setParameters({
      tessedit_pageseg_mode: SINGLE_LINE,
      tessedit_do_invert: '0',
      user_defined_dpi: '300',
    });
    return worker;
  } catch (error) {
    await worker.terminate();
    throw new TsaaganError(
      'file_error',
      `The OCR data in ${languages.map(({ path }) => path).join(' or ')} cannot be loaded: ${messageOf(error)}`,
      'Replace it with a file made for Tesseract 4 or later.',
    );
  } finally {
    await rm(langPath, { recursive: true });
  }
}

/** On bad data, tesseract.js 7 rejects a job and then resolves it too, which would throw outside any promise. */
function ignoreSecondVerdicts(worker: Worker): void {
  let rejected: string | undefined;
  (worker as unknown as { worker: EventEmitter }).worker.prependListener(
    'message',
    (packet: { jobId: string; status: string }) => {
      if (packet.jobId === rejected) packet.status = 'ignored';
      if (packet.status === 'reject') rejected = packet.jobId;
    },
  );
}

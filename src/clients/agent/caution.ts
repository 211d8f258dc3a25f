import { rulesFromEnvironment } from '../../base/caller-rules.js';
import { domainOf } from '../../base/domain.js';
import type { Request } from '../../daemon/wire.js';
import type { Move } from './moves.js';
import { ENTERS_TEXT } from './steps.js';

const FINAL_WORDS =
  /\b(submit|confirm|publish|post|approve|sign|book|apply|accept|agree|cancel|unsubscribe|share|invite|reset)\b/i;

const addressOpenedBy = ({ action, args }: Request): string | undefined =>
  ['goto', 'new_tab'].includes(action) && args.url !== undefined ? String(args.url) : undefined;

/** Which moves get a second opinion before they are made. The daemon's own guards apply whatever that says. */
export class Caution {
  /** Those that the user named. */
  private readonly sites: Set<string>;

  constructor(goal: string, startUrl: string | undefined) {
    const named = [startUrl ?? '', ...(rulesFromEnvironment().allow ?? []), ...(goal.match(/\S+[.:]\w\S*/g) ?? [])];
    this.sites = new Set(named.filter(Boolean).map((word) => domainOf(word.replace(/^[("'<]+|[)"'>.,;]+$/g, ''))));
  }

  /** The move in words, if it needs a look ahead. `page` is the snapshot that it was chosen from. */
  concern({ action, args, irreversible }: Move, page: string, url: string): string | undefined {
    const line = page
      .split('\n')
      .find((each) => args.ref !== undefined && each.includes(`[ref=e${String(args.ref).replace(/\D/g, '')}]`));
    const label = `${line?.trim() ?? ''} ${action === 'click' ? (args.text ?? args.name ?? '') : ''}`;
    const gives = ENTERS_TEXT.test(action) || action === 'upload_file';
    const opens = addressOpenedBy({ action, args });
    const elsewhere = opens === undefined ? gives && !this.isKnown(url) : !this.isKnown(opens);
    const sends =
      (gives && Boolean(args.submit) && !/search/i.test(label)) ||
      (action === 'handle_dialog' && args.accept !== false) ||
      (action === 'press' && /enter|return/i.test(String(args.keys)));
    const worrying = irreversible || elsewhere || sends || (action === 'click' && FINAL_WORDS.test(label));
    return worrying ? `On ${url}: ${action} ${JSON.stringify(args)} ${line?.trim() ?? ''}` : undefined;
  }

  /** The site of a move that the look-ahead agreed to is not asked about again. */
  allow(request: Request, url: string): void {
    this.sites.add(domainOf(addressOpenedBy(request) ?? url));
  }

  private isKnown(address: string): boolean {
    const site = domainOf(address);
    return site !== '' && this.sites.has(site);
  }
}

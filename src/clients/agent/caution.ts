import { rulesFromEnvironment } from '../../base/caller-rules.js';
import { domainOf } from '../../base/domain.js';
import type { Move } from './moves.js';

const FINAL_WORDS =
  /\b(submit|confirm|publish|post|approve|sign|book|apply|accept|agree|cancel|unsubscribe|share|invite|reset)\b/i;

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
    const elsewhere = action === 'goto' ? !this.isKnown(String(args.url)) : action === 'type' && !this.isKnown(url);
    const sends =
      (action === 'type' && Boolean(args.submit) && !/search/i.test(label)) ||
      (action === 'handle_dialog' && args.accept !== false) ||
      (action === 'press' && /enter|return/i.test(String(args.keys)));
    const worrying = irreversible || elsewhere || sends || (action === 'click' && FINAL_WORDS.test(label));
    return worrying ? `On ${url}: ${action} ${JSON.stringify(args)} ${line?.trim() ?? ''}` : undefined;
  }

  allow(address: string): void {
    this.sites.add(domainOf(address));
  }

  private isKnown(address: string): boolean {
    const site = domainOf(address);
    return site !== '' && this.sites.has(site);
  }
}

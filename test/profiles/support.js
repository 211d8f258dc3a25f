import { until } from '../support/index.js';

/** Signs in and out of a site as its server sees it. */
export function accountOn(site, tsaagan) {
  return {
    signIn: (name, html = '') =>
      tsaagan.open(site.page(html, { headers: { 'set-cookie': `sid=${name}; Max-Age=3600; Path=/; HttpOnly` } })),
    /** The cookies that reach the server. */
    async cookies() {
      let sent;
      await tsaagan.open(
        site.page(({ headers }) => {
          sent = headers.cookie ?? '';
          return 'Account';
        }),
      );
      return sent;
    },
  };
}

export const allEnded = (tsaagan) => until('every process to end', () => tsaagan.processes().length === 0, 45_000);

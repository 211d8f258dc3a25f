/** An address up to its query or its fragment. */
export const withoutQuery = (url: string): string => url.replace(/[?#].*/s, '');

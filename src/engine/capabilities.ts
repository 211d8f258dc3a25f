export interface RequestRecord {
  id: number;
  method: string;
  url: string;
  /** The browser's own word, in lower case: document, fetch, xhr, script, image and so on. */
  type: string;
  ts: number;
  status?: number;
  error?: string;
  durationMs?: number;
  requestHeaders: Record<string, string>;
  requestBody?: string;
  responseHeaders?: Record<string, string>;
}

export interface ConsoleEntry {
  type: 'pageerror' | 'error' | 'warning' | 'info' | 'log' | 'debug';
  text: string;
  ts: number;
}

export interface Cookie {
  name: string;
  value: string;
  /** With a leading dot it is sent to subdomains too. */
  domain: string;
  path: string;
  /** In seconds since 1970. Absent for a cookie that ends with the browser. */
  expires?: number;
  httpOnly: boolean;
  secure: boolean;
  sameSite?: 'Strict' | 'Lax' | 'None';
  partitionKey?: { topLevelSite: string; hasCrossSiteAncestor: boolean };
}

export interface Route {
  /** A pattern for `matchesUrl`. */
  url: string;
  method?: string;
  /** Without one the request is blocked. */
  response?: { status: number; headers: Record<string, string>; body: string };
  hits: number;
}

export interface PdfOptions {
  landscape: boolean;
  /** In inches. A page's own `@page` size comes first. */
  paper: { width: number; height: number };
}

export interface ViewportOverride {
  width: number;
  height: number;
  mobile: boolean;
}

export interface HttpLogin {
  origin: string;
  username: string;
  password: string;
}

/** Abilities beyond the three ports, for one tab. No call outlives the deadline that they were lent with. */
export interface Capabilities {
  pdf(options: PdfOptions): Promise<Buffer>;
  /** A PNG of the whole page, beyond the viewport. */
  fullPage(): Promise<Buffer>;
  /** When the debugger entered the tab. */
  readonly watchingSince: number;
  /** Whether the page was loaded after that. */
  sawPageLoad(): boolean;
  /** The latest that the debugger has seen since it entered the tab. */
  requests(): RequestRecord[];
  /** `undefined` once the browser has let go of it. */
  responseBody(id: number): Promise<Buffer | undefined>;
  consoleEntries(): Promise<ConsoleEntry[]>;
  /** All of the profile's. */
  cookies(): Promise<Cookie[]>;
  /** Gives those that the browser refused. */
  setCookies(cookies: Cookie[]): Promise<Cookie[]>;
  deleteCookies(cookies: Cookie[]): Promise<void>;
  /** Removes what the origin has stored, other than cookies. `*` is every origin. */
  clearStorage(origin: string): Promise<void>;
  /** Runs the user's script in the page's own world, awaits it, and gives its value as JSON would. */
  evaluate(script: string): Promise<unknown>;
  /** Calls the default export of a built script in the page's own world. It leaves nothing behind there. */
  callInPage(script: string, argument: unknown): Promise<unknown>;
  /** `undefined` gives the window's own size back. */
  resize(viewport: ViewportOverride | undefined): Promise<void>;
  setRoutes(routes: Route[]): Promise<void>;
  /** While `work` runs, answers the first challenge of that origin, and of no other. */
  withHttpLogin<T>(login: HttpLogin, work: () => Promise<T>): Promise<T>;
}

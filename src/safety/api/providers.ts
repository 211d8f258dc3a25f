import { modelBases } from '../../base/model-providers.js';
import { parseSiteAddress, siteOf } from '../secrets/sites.js';

export interface Provider {
  /** Absent where each customer has an address of their own. */
  base?: string;
  /** The page on which keys are made. */
  keyUrl: string;
  docs: string;
  /** The headers that carry the key, where they are not a bearer token alone. */
  headers?(key: string, url: URL): Record<string, string>;
}

export const bearer = (key: string): Record<string, string> => ({ authorization: `Bearer ${key}` });

export const providers = new Map<string, Provider>(
  Object.entries({
    openai: {
      base: modelBases.openai,
      keyUrl: 'https://platform.openai.com/api-keys',
      docs: 'https://platform.openai.com/docs',
    },
    anthropic: {
      base: modelBases.anthropic,
      keyUrl: 'https://platform.claude.com/settings/keys',
      docs: 'https://platform.claude.com/docs',
      headers: (key, { pathname }) =>
        pathname.endsWith('/chat/completions') ? bearer(key) : { 'x-api-key': key, 'anthropic-version': '2023-06-01' },
    },
    groq: {
      base: modelBases.groq,
      keyUrl: 'https://console.groq.com/keys',
      docs: 'https://console.groq.com/docs',
    },
    openrouter: {
      base: modelBases.openrouter,
      keyUrl: 'https://openrouter.ai/keys',
      docs: 'https://openrouter.ai/docs',
    },
    google: {
      base: modelBases.google,
      // Not the page on google.com, which would make every Google site this provider's.
      keyUrl: 'https://ai.google.dev/gemini-api/docs/api-key',
      docs: 'https://ai.google.dev/gemini-api/docs/openai',
    },
    xai: { base: modelBases.xai, keyUrl: 'https://console.x.ai', docs: 'https://docs.x.ai' },
    cerebras: {
      base: modelBases.cerebras,
      keyUrl: 'https://cloud.cerebras.ai',
      docs: 'https://inference-docs.cerebras.ai',
    },
    github: {
      base: 'https://api.github.com',
      keyUrl: 'https://github.com/settings/tokens',
      docs: 'https://docs.github.com/rest',
    },
    stripe: {
      base: 'https://api.stripe.com/v1',
      keyUrl: 'https://dashboard.stripe.com/apikeys',
      docs: 'https://docs.stripe.com/api',
    },
    resend: { base: 'https://api.resend.com', keyUrl: 'https://resend.com/api-keys', docs: 'https://resend.com/docs' },
    cloudflare: {
      base: 'https://api.cloudflare.com/client/v4',
      keyUrl: 'https://dash.cloudflare.com/profile/api-tokens',
      docs: 'https://developers.cloudflare.com/api',
    },
    notion: {
      base: 'https://api.notion.com/v1',
      keyUrl: 'https://www.notion.so/my-integrations',
      docs: 'https://developers.notion.com',
      headers: (key) => ({ ...bearer(key), 'notion-version': '2022-06-28' }),
    },
    supabase: {
      keyUrl: 'https://supabase.com/dashboard/account/tokens',
      docs: 'https://supabase.com/docs',
      headers: (key) => ({ ...bearer(key), apikey: key }),
    },
  } satisfies Record<string, Provider>),
);

export function providerOf(service: string): Provider | undefined {
  return providers.get(service.trim().toLowerCase());
}

/** Where a service's key goes when the user names no origin. */
export function providerOrigins(service: string): string[] {
  const base = providerOf(service)?.base;
  return base ? [new URL(base).origin] : [];
}

/** The name of the provider whose site this address is on. */
export function detectProvider(address: string): string | undefined {
  const site = siteOf(parseSiteAddress(address).href);
  return [...providers].find(([, { base, keyUrl }]) => [siteOf(keyUrl), base && siteOf(base)].includes(site))?.[0];
}

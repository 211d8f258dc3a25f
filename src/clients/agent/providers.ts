import { TsaaganError } from '../../base/errors.js';
import { modelBases } from '../../base/model-providers.js';
import { didYouMean, sameWord } from '../../base/suggest.js';

export type Role = 'planner' | 'nav' | 'validator';

interface Provider {
  base: string;
  keys: string[];
  model?: string;
}

/** All take OpenAI-style chat completions. */
const providers: Record<string, Provider> = {
  groq: { base: modelBases.groq, keys: ['GROQ_API_KEY'], model: 'openai/gpt-oss-120b' },
  openrouter: { base: modelBases.openrouter, keys: ['OPENROUTER_API_KEY'], model: 'openai/gpt-oss-120b' },
  openai: { base: modelBases.openai, keys: ['OPENAI_API_KEY'], model: 'gpt-5.6-luna' },
  google: {
    base: modelBases.google,
    keys: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
    model: 'gemini-flash-latest',
  },
  anthropic: { base: modelBases.anthropic, keys: ['ANTHROPIC_API_KEY'], model: 'claude-haiku-5-5' },
  xai: { base: modelBases.xai, keys: ['XAI_API_KEY', 'GROK_API_KEY'], model: 'grok-4.3' },
  cerebras: { base: modelBases.cerebras, keys: ['CEREBRAS_API_KEY'], model: 'gpt-oss-120b' },
  ollama: { base: 'http://127.0.0.1:11434/v1', keys: [] },
};

const ALIASES: Record<string, string> = { gemini: 'google', grok: 'xai' };
/** Other providers' keys are often in the environment for other programs, so they are used only when named. */
const PICKED_BY_KEY = ['groq', 'openrouter'];

export interface Endpoint {
  base: string;
  key?: string;
  /** With no key in the environment, the vault's item that the daemon may use. */
  vaultService?: string;
  models: Record<Role, string>;
}

function providerName(given: string | undefined, env: NodeJS.ProcessEnv): string | undefined {
  if (!given)
    return env.TSG_LLM_BASE_URL
      ? undefined
      : PICKED_BY_KEY.find((name) => providers[name]?.keys.some((key) => env[key]));
  const known = [...Object.keys(providers), ...Object.keys(ALIASES)];
  const name = sameWord(given, known);
  if (name) return ALIASES[name] ?? name;
  throw new TsaaganError(
    'bad_usage',
    `There is no provider \`${given}\`.`,
    `${didYouMean(given, known)}Choose from ${known.join(', ')}, or set TSG_LLM_BASE_URL.`,
  );
}

export function chooseEndpoint(
  wanted: { provider?: string; model?: string; vision?: boolean },
  env: NodeJS.ProcessEnv = process.env,
): Endpoint {
  const name = providerName(wanted.provider ?? env.TSG_LLM_PROVIDER, env);
  const provider = name === undefined ? undefined : providers[name];
  const base = env.TSG_LLM_BASE_URL?.trim().replace(/\/(chat\/completions\/?)?$/, '') || provider?.base;
  if (!base)
    throw new TsaaganError(
      'no_model',
      'No model is set up.',
      'Set TSG_LLM_PROVIDER and its API key, or TSG_LLM_BASE_URL. See docs/agent.md.',
    );
  if (!/^https?:\/\//i.test(base) || !URL.canParse(base))
    throw new TsaaganError(
      'bad_usage',
      'TSG_LLM_BASE_URL is not an http or https URL.',
      'Give the full address, ending in /chat/completions.',
    );

  const modelFor = (role: string): string => {
    const model =
      wanted.model ?? (env[`TSG_${role}_MODEL`] || env[`GROQ_${role}_MODEL`] || env.TSG_LLM_MODEL || provider?.model);
    if (model || !provider) return model ?? 'default';
    throw new TsaaganError('no_model', `${name} has no default model.`, 'Name one with model= or TSG_LLM_MODEL.');
  };
  if (wanted.vision && modelFor('NAV').includes('gpt-oss')) {
    throw new TsaaganError(
      'bad_usage',
      `${modelFor('NAV')} takes no pictures.`,
      'Name a model that does with model= or TSG_NAV_MODEL, or leave out vision=true.',
    );
  }
  // A provider's own key goes only to that provider.
  const ownKey = base === provider?.base ? provider.keys.map((key) => env[key]).find(Boolean) : undefined;
  const key = (env.TSG_LLM_API_KEY || ownKey)?.trim();
  return {
    base,
    key,
    vaultService: !key && provider?.keys.length ? name : undefined,
    models: { planner: modelFor('PLANNER'), nav: modelFor('NAV'), validator: modelFor('VALIDATOR') },
  };
}

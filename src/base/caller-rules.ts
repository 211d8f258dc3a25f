/** The guards that a caller brings to each call, whichever daemon takes it. None of them loosens anything. */
export interface CallerRules {
  allow?: string[];
  confirm?: true;
  pace?: 'slow' | 'human';
  fallback?: false;
}

export const RULE_VARIABLES = ['TSG_ALLOWED_HOSTS', 'TSG_CONFIRM_CONSEQUENTIAL'];

export function rulesFromEnvironment(): CallerRules {
  const { TSG_ALLOWED_HOSTS = '', TSG_CONFIRM_CONSEQUENTIAL = '' } = process.env;
  const allow = TSG_ALLOWED_HOSTS.split(/[\s,;]+/).filter(Boolean);
  return {
    ...(allow.length > 0 && { allow }),
    ...(!/^(|0|false|no|off)$/i.test(TSG_CONFIRM_CONSEQUENTIAL.trim()) && { confirm: true }),
  };
}

/** Over these faces the caller is a model, whose word is not the user's. */
export const isModel = ({ face }: { face?: string }): boolean => face === 'mcp' || face === 'agent';

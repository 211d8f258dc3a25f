import type { Greeting } from '../protocol.js';

/** Set by the build. */
declare const BUILD: string;

const { userAgentData } = navigator as Navigator & { userAgentData?: { brands: { brand: string }[] } };
let focusedAt = 0;

chrome.windows.onFocusChanged.addListener((window) => {
  if (window !== chrome.windows.WINDOW_ID_NONE) focusedAt = Date.now();
});

async function loadProfileId(): Promise<string> {
  const { profileId = crypto.randomUUID() } = await chrome.storage.local.get<{ profileId?: string }>('profileId');
  await chrome.storage.local.set({ profileId });
  return profileId;
}

const profileId = loadProfileId();

export async function greeting(): Promise<Greeting> {
  const brands = userAgentData?.brands.map(({ brand }) => brand) ?? [];
  return { build: BUILD, profileId: await profileId, brands, focusedAt };
}

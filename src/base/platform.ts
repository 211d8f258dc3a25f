export type Platform = 'macos' | 'linux' | 'windows';

/** The one place where the platform is chosen. */
export function currentPlatform(): Platform {
  if (process.platform === 'darwin') return 'macos';
  return process.platform === 'win32' ? 'windows' : 'linux';
}

/** Whether a window could be opened. */
export function hasScreen(): boolean {
  return currentPlatform() !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

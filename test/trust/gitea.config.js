import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/trust/gitea.opt-in.js'], testTimeout: 60_000, hookTimeout: 120_000 },
});

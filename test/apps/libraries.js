// For tests outside this folder, which cannot resolve its packages.
export { compile as compileSvelte } from 'svelte/compiler';

export const librariesFolder = import.meta.dirname;

import { type DevtoolsOptions } from './panel/launcher.js';
export type { DevtoolsOptions };
/** Adds a button that opens a panel to list and run the page's tools. Returns the function that removes it. */
export declare function mountDevtools(options?: DevtoolsOptions): () => void;

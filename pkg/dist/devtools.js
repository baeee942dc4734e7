import { mountLauncher } from './panel/launcher.js';
import { registerServerTools } from './register.js';
import { callTool, listTools } from './testing.js';
/** Adds a button that opens a panel to list and run the page's tools. Returns the function that removes it. */
export function mountDevtools(options = {}) {
    return globalThis.document ? mountLauncher({ callTool, listTools, registerServerTools }, options) : () => { };
}

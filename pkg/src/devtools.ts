import { mountLauncher, type DevtoolsOptions } from './panel/launcher.js'
import { registerServerTools } from './register.js'
import { callTool, listTools } from './testing.js'

export type { DevtoolsOptions }

/** Adds a button that opens a panel to list and run the page's tools. Returns the function that removes it. */
export function mountDevtools(options: DevtoolsOptions = {}): () => void {
  return globalThis.document ? mountLauncher({ callTool, listTools, registerServerTools }, options) : () => {}
}

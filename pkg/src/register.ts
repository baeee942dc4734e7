import { loadCore, modelContext, type Offer } from './core.js'
import { tie } from './tie.js'
import type {
  CallOptions,
  ConfirmOptions,
  PageToolOptions,
  Registration,
  ServerTool,
  ToolResult,
  ToolState,
} from './types.js'

/** Brings the page up to date after a write. The call resolves once its promise has settled. */
export type Refresh = () => unknown

export interface ServerToolsOptions extends ConfirmOptions {
  refresh?: Refresh
}

const writeListeners = new Set<Refresh>()

const refreshAll = (own?: Refresh): Promise<unknown> =>
  Promise.all([own, ...writeListeners].map(async (refresh) => refresh?.()))

function register(offer: Offer, options: object, onState?: (state: ToolState) => void): Registration<object> {
  const tools = tie(offer, onState)
  tools.update(options)
  return { update: tools.update, remove: tools.mount() }
}

/** Offers a front-end tool to the browser's agent. */
export function registerPageTool<const Input extends object = object, const Output extends object = object>(
  options: PageToolOptions<Input, Output>,
  onState?: (state: ToolState) => void,
): Registration<PageToolOptions<Input, Output>> {
  return register('offerPageTool', options, onState)
}

/** Offers the tools that the server listed for this page. An update keeps the tools that both lists have. */
export function registerServerTools(
  list: readonly ServerTool[],
  { confirm, refresh }: ServerToolsOptions = {},
): Registration<readonly ServerTool[]> {
  const describe = (list: readonly ServerTool[]): object => ({
    list,
    confirm,
    refresh: () => refreshAll(refresh),
    enabled: list.length > 0,
  })
  const tools = register('offerServerTools', describe(list))
  return { update: (next) => tools.update(describe(next)), remove: tools.remove }
}

/**
 * Offers the server tools in the page's list element, and each form marked `data-agent-tool`, and follows the
 * document as it changes. Returns the function that removes them.
 */
export function installDocumentTools({ confirm }: ConfirmOptions = {}): () => void {
  const adapter = () => import('./standalone/document.js')
  const installed = new AbortController()
  if (modelContext()) {
    adapter().then(({ followNavigation }) => followNavigation(installed.signal), console.warn)
  }
  const { remove } = register('offerDocumentTools', {
    confirm,
    refresh: async () => (writeListeners.size ? refreshAll() : (await adapter()).refreshPage()),
    observe: async (form: HTMLFormElement, signal: AbortSignal) => (await adapter()).observeHtmx(form, signal),
  })
  return () => {
    installed.abort()
    remove()
  }
}

/**
 * Runs `listener` after each call of a server tool that may have written, and returns the function that stops it.
 * On a page of `installDocumentTools`, listeners take the place of the default refresh.
 */
export function onServerWrite(listener: Refresh): () => void {
  writeListeners.add(listener)
  return () => void writeListeners.delete(listener)
}

/** Calls a server tool from the page's own code, with or without WebMCP. It neither asks the user nor refreshes. */
export async function callServerTool(tool: ServerTool, input: object = {}, options?: CallOptions): Promise<ToolResult> {
  return (await loadCore()).callServerTool(tool, input, options)
}

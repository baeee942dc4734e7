import { loadCore, type Offer } from './core.js'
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
  /** Sends each call's request, in place of `window.fetch`. */
  fetch?: (request: Request) => Promise<Response>
}

export const writeListeners = new Set<Refresh>()

export const refreshAll = (own?: Refresh): Promise<unknown> =>
  Promise.all([own, ...writeListeners].map(async (refresh) => refresh?.()))

export function register(offer: Offer, options: object, onState?: (state: ToolState) => void): Registration<object> {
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
  { confirm, refresh, fetch }: ServerToolsOptions = {},
): Registration<readonly ServerTool[]> {
  const describe = (list: readonly ServerTool[]): object => ({
    list,
    confirm,
    fetch,
    refresh: () => refreshAll(refresh),
    enabled: list.length > 0,
  })
  const tools = register('offerServerTools', describe(list))
  return { update: (next) => tools.update(describe(next)), remove: tools.remove }
}

/**
 * Runs `listener` after each call of a server tool that may have written, and returns the function that stops it.
 * On a page with no bundler, listeners take the place of the default refresh.
 */
export function onServerWrite(listener: Refresh): () => void {
  writeListeners.add(listener)
  return () => void writeListeners.delete(listener)
}

/** Calls a server tool from the page's own code, with or without WebMCP. It neither asks the user nor refreshes. */
export async function callServerTool(tool: ServerTool, input: object = {}, options?: CallOptions): Promise<ToolResult> {
  return (await loadCore()).callServerTool(tool, input, options)
}

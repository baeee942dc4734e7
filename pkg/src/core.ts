import type { WebMCP } from 'webmcp-types'
import type { CallOptions, ListedTool, ServerTool, ToolResult, ToolStatus } from './types.js'

export type Report = (status: ToolStatus, reason?: string) => void

/** The methods of the core that put tools on the page. */
export type Offer = 'offerPageTool' | 'offerFormTool' | 'offerServerTools' | 'offerDocumentTools'

/** What a submission that the page's own library sent came to. */
export interface Submission {
  /** It was never sent, or it got no answer. */
  failure?: 'unsent' | 'unanswered'
  /** The server gave this answer. */
  status?: number
  headers?: Headers
  body?: string
  /** The page is at this URL now, or on its way there. */
  url?: string | null
}

/**
 * The exports of the WebAssembly module, which holds every rule; see `webmcp/src/bindings`. An owner of tools is
 * known by its `Report`. Only the npm entries' build offers Inertia forms, and only the standalone build the document.
 */
export interface Core extends Record<Offer, (owner: Report, options: object) => void> {
  release(owner: Report): void
  listTools(): ListedTool[]
  callTool(name: string, input: unknown, options?: CallOptions): WebMCP.MaybePromise<ToolResult>
  callServerTool(tool: ServerTool, input: unknown, options?: CallOptions): WebMCP.MaybePromise<ToolResult>
}

export let core: Core | undefined
let loading: Promise<Core> | undefined

/** Tools that were mounted before the core was there. */
export const waiting = new Set<() => void>()

export const modelContext = (): WebMCP.ModelContext | undefined =>
  globalThis.document &&
  (document.modelContext ?? (navigator as Pick<Document, 'modelContext'> & Navigator).modelContext)

/** Downloads and starts the core, once. After a failed download, the next call tries again. */
export function loadCore(): Promise<Core> {
  if (!loading) {
    loading = import('./runtime/runtime.js')
      .then((runtime) => runtime.start())
      .then((started) => {
        core = started
        for (const sync of waiting) sync()
        return started
      })
    loading.catch(() => (loading = undefined))
    try {
      modelContext()?.waitForToolsUntil(loading)
    } catch {
      // Older browsers lack the method, and it throws on a page that may not use tools.
    }
  }
  return loading
}

import { registerServerTools } from './register.js'
import type { ConfirmOptions, ServerTool } from './types.js'

/** The part of Inertia's router that page tools use. */
export interface InertiaRouter {
  on(type: 'navigate' | 'beforeUpdate', listener: (event: { detail: { page: object } }) => void): () => void
  reload(options: { onStart(): void; onFinish(): void }): void
  flushAll(): void
}

function reloadProps(router: InertiaRouter): Promise<void> {
  return new Promise((resolve) => {
    let started = false
    // Prefetched pages were made before the write.
    router.flushAll()
    router.reload({ onStart: () => (started = true), onFinish: () => resolve() })
    // A `before` listener can refuse the visit, and then it never finishes.
    if (!started) resolve()
  })
}

/**
 * Offers the server tools of each Inertia page, and reloads the props after a write. Call it before
 * `createInertiaApp`. Returns the function that removes the tools.
 */
export function installPageTools(router: InertiaRouter, { confirm }: ConfirmOptions = {}): () => void {
  const tools = registerServerTools([], { confirm, refresh: () => reloadProps(router) })
  const follow = ({ detail }: { detail: { page: { agentTools?: ServerTool[] } } }): void =>
    tools.update(detail.page.agentTools ?? [])
  // A visit that replaces its history entry, as every reload does, fires no `navigate`.
  const stops = [router.on('navigate', follow), router.on('beforeUpdate', follow), tools.remove]
  return () => stops.forEach((stop) => stop())
}

import { modelContext } from '../core.js'
import { refreshAll, register, writeListeners } from '../register.js'
import type { ConfirmOptions } from '../types.js'

const adapter = () => import('./document.js')

/**
 * Offers the server tools in the page's list element, and each form marked `data-agent-tool`, and follows the
 * document as it changes. Returns the function that removes them.
 */
export function installDocumentTools({ confirm }: ConfirmOptions = {}): () => void {
  const installed = new AbortController()
  if (modelContext()) adapter().then(({ followNavigation }) => followNavigation(installed.signal), console.warn)
  const { remove } = register('offerDocumentTools', {
    confirm,
    refresh: async () => (writeListeners.size ? refreshAll() : (await adapter()).refreshPage()),
    observe: async (form: HTMLFormElement, signal: AbortSignal) => (await adapter()).observe(form, signal),
  })
  return () => {
    installed.abort()
    remove()
  }
}

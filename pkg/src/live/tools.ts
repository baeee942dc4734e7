// Each island's tools, as server tools of the shared runtime whose requests go through the island's queue.
import { registerServerTools } from '../standalone/api.js'
import type { Registration, ServerTool } from '../types.js'
import { ISLANDS, islandOf } from './island.js'

const TOOL_CALL = 'suprnova-tool-call'

const offered = new Map<Element, { text: string; tools: Registration<readonly ServerTool[]> }>()

async function sendThrough(root: Element, request: Request): Promise<Response> {
  const { url, signal } = request
  const headers = new Headers(request.headers)
  // The server knows the tool without the island's key.
  headers.set(TOOL_CALL, headers.get(TOOL_CALL)?.split('-')[0] ?? '')
  const { response, patch } = await islandOf(root).send({ url, headers, signal, members: `"arguments":${await request.text()}` })
  return patch ? new Response(patch.result, { headers: { 'content-type': 'application/json' } }) : response
}

function sync(): void {
  for (const [root, { tools }] of offered) {
    if (root.isConnected && root.matches(ISLANDS)) continue
    tools.remove()
    offered.delete(root)
  }
  for (const root of document.querySelectorAll(ISLANDS)) {
    const [text, known] = [root.getAttribute('live:tools') ?? '[]', offered.get(root)]
    if (text === known?.text) continue
    const list = JSON.parse(text) as ServerTool[]
    known?.tools.update(list)
    offered.set(root, { text, tools: known?.tools ?? registerServerTools(list, { fetch: (request) => sendThrough(root, request) }) })
  }
}

/** Offers the tools of each island for as long as it is on the page. */
export function followTools(): void {
  new MutationObserver(sync).observe(document, { subtree: true, childList: true, attributeFilter: ['live:tools'] })
  sync()
}

import { loadCore } from './core.js'
import type { CallOptions, ListedTool, ToolResult } from './types.js'

/** The tools that this package has put on the page. It needs no WebMCP and no set-up. */
export async function listTools(): Promise<ListedTool[]> {
  return (await loadCore()).listTools()
}

/** Calls a tool as an agent would: the same checks, the same question to the user, the same result. */
export async function callTool(name: string, input: object = {}, options?: CallOptions): Promise<ToolResult> {
  return (await loadCore()).callTool(name, JSON.parse(JSON.stringify(input)), options)
}

import type { CallOptions, ListedTool, ToolResult } from './types.js';
/** The tools that this package has put on the page. It needs no WebMCP and no set-up. */
export declare function listTools(): Promise<ListedTool[]>;
/** Calls a tool as an agent would: the same checks, the same question to the user, the same result. */
export declare function callTool(name: string, input?: object, options?: CallOptions): Promise<ToolResult>;

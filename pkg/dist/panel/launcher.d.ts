import type { registerServerTools } from '../register.js';
import type { callTool, listTools } from '../testing.js';
export interface DevtoolsOptions {
    /** The app's MCP endpoint, for the lines to paste into a client. The default is `/mcp`. */
    endpoint?: string;
}
/** The instance of the runtime that the page's own tools use. */
export interface Runtime {
    listTools: typeof listTools;
    callTool: typeof callTool;
    registerServerTools: typeof registerServerTools;
}
/** A constructed sheet needs no `style-src` exception. */
export declare function addStyle(root: ShadowRoot, text: string): void;
export declare function mountLauncher(runtime: Runtime, { endpoint }: DevtoolsOptions): () => void;

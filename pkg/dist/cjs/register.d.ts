import { type Offer } from './core.js';
import type { CallOptions, ConfirmOptions, PageToolOptions, Registration, ServerTool, ToolResult, ToolState } from './types.js';
/** Brings the page up to date after a write. The call resolves once its promise has settled. */
export type Refresh = () => unknown;
export interface ServerToolsOptions extends ConfirmOptions {
    refresh?: Refresh;
    /** Sends each call's request, in place of `window.fetch`. */
    fetch?: (request: Request) => Promise<Response>;
}
export declare const writeListeners: Set<Refresh>;
export declare const refreshAll: (own?: Refresh) => Promise<unknown>;
export declare function register(offer: Offer, options: object, onState?: (state: ToolState) => void): Registration<object>;
/** Offers a front-end tool to the browser's agent. */
export declare function registerPageTool<const Input extends object = object, const Output extends object = object>(options: PageToolOptions<Input, Output>, onState?: (state: ToolState) => void): Registration<PageToolOptions<Input, Output>>;
/** Offers the tools that the server listed for this page. An update keeps the tools that both lists have. */
export declare function registerServerTools(list: readonly ServerTool[], { confirm, refresh, fetch }?: ServerToolsOptions): Registration<readonly ServerTool[]>;
/**
 * Runs `listener` after each call of a server tool that may have written, and returns the function that stops it.
 * On a page with no bundler, listeners take the place of the default refresh.
 */
export declare function onServerWrite(listener: Refresh): () => void;
/** Calls a server tool from the page's own code, with or without WebMCP. It neither asks the user nor refreshes. */
export declare function callServerTool(tool: ServerTool, input?: object, options?: CallOptions): Promise<ToolResult>;

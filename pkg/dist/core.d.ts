import type { WebMCP } from 'webmcp-types';
import type { CallOptions, ListedTool, ServerTool, ToolResult, ToolStatus } from './types.js';
export type Report = (status: ToolStatus, reason?: string) => void;
/** The methods of the core that put tools on the page. */
export type Offer = 'offerPageTool' | 'offerFormTool' | 'offerServerTools' | 'offerDocumentTools';
/** What a submission that the page's own library sent came to. */
export interface Submission {
    /** It was never sent, or it got no answer. */
    failure?: 'unsent' | 'unanswered';
    /** The server gave this answer. */
    status?: number;
    headers?: Headers;
    body?: string;
    /** The page is at this URL now, or on its way there. */
    url?: string | null;
}
/**
 * The exports of the WebAssembly module, which holds every rule; see `webmcp/src/bindings`. An owner of tools is
 * known by its `Report`. Only the npm entries' build offers Inertia forms, and only the standalone build the document.
 */
export interface Core extends Record<Offer, (owner: Report, options: object) => void> {
    release(owner: Report): void;
    listTools(): ListedTool[];
    callTool(name: string, input: unknown, options?: CallOptions): WebMCP.MaybePromise<ToolResult>;
    callServerTool(tool: ServerTool, input: unknown, options?: CallOptions): WebMCP.MaybePromise<ToolResult>;
}
export declare let core: Core | undefined;
/** Tools that were mounted before the core was there. */
export declare const waiting: Set<() => void>;
export declare const modelContext: () => WebMCP.ModelContext | undefined;
/** Downloads and starts the core, once. After a failed download, the next call tries again. */
export declare function loadCore(): Promise<Core>;

import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';
import type { WebMCP } from 'webmcp-types';
/** One part of a result that an agent reads, sees or hears. */
export type ToolContent = {
    type: 'text';
    text: string;
} | {
    type: 'image' | 'audio';
    data: string;
    mimeType: string;
};
/** What an agent gets from a call. JSON is in `structuredContent` only; an error is text. */
export interface ToolResult {
    content: ToolContent[];
    structuredContent?: unknown;
    isError?: boolean;
}
/** Whether agents can see a tool. */
export type ToolStatus = 'pending' | 'registered' | 'disabled' | 'unsupported' | 'failed';
export interface ToolState {
    readonly status: ToolStatus;
    /** Why the tool is `unsupported` or `failed`. */
    readonly reason?: string;
}
type FromJsonSchema<Schema extends object> = Parameters<WebMCP.ModelContextToolFromSchema<Schema>['execute']>[0];
/** The value that `execute` gets for a JSON Schema literal or a Standard Schema. */
export type ToolInput<Schema extends object> = Schema extends StandardSchemaV1 ? StandardSchemaV1.InferOutput<Schema> : FromJsonSchema<Schema>;
/** The value that an output schema describes. */
export type ToolOutput<Schema extends object> = Schema extends StandardJSONSchemaV1 ? StandardJSONSchemaV1.InferOutput<Schema> : Awaited<ReturnType<WebMCP.ModelContextToolFromSchema<object, Schema>['execute']>>;
/** The options of every tool that a component defines. */
export interface ToolOptions {
    /** 1 to 128 ASCII letters, digits, `_`, `-` and `.`. */
    name: string;
    description: string;
    title?: string;
    /** The tool is for developers, so an agent that acts for a user can leave it aside. */
    debugging?: boolean;
    /** `false` removes the tool until it is `true` again. */
    enabled?: boolean;
    /** Other origins whose frames may call the tool. */
    exposedTo?: readonly string[];
}
export interface PageToolOptions<Input extends object = object, Output extends object = object> extends ToolOptions {
    /** A JSON Schema, or a Standard Schema that can give one. Input is checked before `execute` runs. */
    inputSchema?: Input;
    outputSchema?: Output;
    /** The tool changes nothing. */
    readOnly?: boolean;
    /** The result may hold text that someone other than the app wrote. */
    untrustedContent?: boolean;
    /** The call is significant or cannot be undone. */
    consequential?: boolean;
    /** Returns JSON, text, nothing or a whole result. What it throws reaches the agent as an error. */
    execute(input: ToolInput<Input>, options: WebMCP.ToolExecuteCallbackOptions): WebMCP.MaybePromise<NoInfer<ToolOutput<Output>> | ToolResult>;
}
/** A tool as an agent sees it. */
export type ListedTool = Omit<WebMCP.ModelContextTool, 'execute'>;
/** One entry of the list that the server gives a page. */
export interface ServerTool extends ListedTool {
    method: string;
    /** A path on the page's origin, with `{name}` for each argument that it takes. */
    path: string;
    /** The question to ask the user before a call. */
    confirm?: string;
}
/** Asks the user whether a destructive call may go ahead. Only `true` lets it. */
export type Confirm = (question: string, call: {
    name: string;
    input: unknown;
}) => WebMCP.MaybePromise<boolean>;
export interface ConfirmOptions {
    /** Replaces `window.confirm`. */
    confirm?: Confirm;
}
export interface CallOptions {
    signal?: AbortSignal;
}
/** Tools that stay on the page until `remove` is called. */
export interface Registration<Options> {
    /** Takes new options. The browser hears of it only if what an agent reads has changed. */
    update(options: Options): void;
    remove(): void;
}
export {};

export { callServerTool, onServerWrite, registerPageTool, registerServerTools, type Refresh, type ServerToolsOptions, } from './register.js';
export type { CallOptions, Confirm, ConfirmOptions, ListedTool, PageToolOptions, Registration, ServerTool, ToolContent, ToolInput, ToolOutput, ToolResult, ToolState, ToolStatus, } from './types.js';

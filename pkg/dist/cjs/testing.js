"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.listTools = listTools;
exports.callTool = callTool;
const core_js_1 = require("./core.js");
/** The tools that this package has put on the page. It needs no WebMCP and no set-up. */
async function listTools() {
    return (await (0, core_js_1.loadCore)()).listTools();
}
/** Calls a tool as an agent would: the same checks, the same question to the user, the same result. */
async function callTool(name, input = {}, options) {
    return (await (0, core_js_1.loadCore)()).callTool(name, JSON.parse(JSON.stringify(input)), options);
}

"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.refreshAll = exports.writeListeners = void 0;
exports.register = register;
exports.registerPageTool = registerPageTool;
exports.registerServerTools = registerServerTools;
exports.onServerWrite = onServerWrite;
exports.callServerTool = callServerTool;
const core_js_1 = require("./core.js");
const tie_js_1 = require("./tie.js");
exports.writeListeners = new Set();
const refreshAll = (own) => Promise.all([own, ...exports.writeListeners].map(async (refresh) => refresh?.()));
exports.refreshAll = refreshAll;
function register(offer, options, onState) {
    const tools = (0, tie_js_1.tie)(offer, onState);
    tools.update(options);
    return { update: tools.update, remove: tools.mount() };
}
/** Offers a front-end tool to the browser's agent. */
function registerPageTool(options, onState) {
    return register('offerPageTool', options, onState);
}
/** Offers the tools that the server listed for this page. An update keeps the tools that both lists have. */
function registerServerTools(list, { confirm, refresh, fetch } = {}) {
    const describe = (list) => ({
        list,
        confirm,
        fetch,
        refresh: () => (0, exports.refreshAll)(refresh),
        enabled: list.length > 0,
    });
    const tools = register('offerServerTools', describe(list));
    return { update: (next) => tools.update(describe(next)), remove: tools.remove };
}
/**
 * Runs `listener` after each call of a server tool that may have written, and returns the function that stops it.
 * On a page with no bundler, listeners take the place of the default refresh.
 */
function onServerWrite(listener) {
    exports.writeListeners.add(listener);
    return () => void exports.writeListeners.delete(listener);
}
/** Calls a server tool from the page's own code, with or without WebMCP. It neither asks the user nor refreshes. */
async function callServerTool(tool, input = {}, options) {
    return (await (0, core_js_1.loadCore)()).callServerTool(tool, input, options);
}

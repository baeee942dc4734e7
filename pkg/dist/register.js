import { loadCore } from './core.js';
import { tie } from './tie.js';
export const writeListeners = new Set();
export const refreshAll = (own) => Promise.all([own, ...writeListeners].map(async (refresh) => refresh?.()));
export function register(offer, options, onState) {
    const tools = tie(offer, onState);
    tools.update(options);
    return { update: tools.update, remove: tools.mount() };
}
/** Offers a front-end tool to the browser's agent. */
export function registerPageTool(options, onState) {
    return register('offerPageTool', options, onState);
}
/** Offers the tools that the server listed for this page. An update keeps the tools that both lists have. */
export function registerServerTools(list, { confirm, refresh, fetch } = {}) {
    const describe = (list) => ({
        list,
        confirm,
        fetch,
        refresh: () => refreshAll(refresh),
        enabled: list.length > 0,
    });
    const tools = register('offerServerTools', describe(list));
    return { update: (next) => tools.update(describe(next)), remove: tools.remove };
}
/**
 * Runs `listener` after each call of a server tool that may have written, and returns the function that stops it.
 * On a page with no bundler, listeners take the place of the default refresh.
 */
export function onServerWrite(listener) {
    writeListeners.add(listener);
    return () => void writeListeners.delete(listener);
}
/** Calls a server tool from the page's own code, with or without WebMCP. It neither asks the user nor refreshes. */
export async function callServerTool(tool, input = {}, options) {
    return (await loadCore()).callServerTool(tool, input, options);
}

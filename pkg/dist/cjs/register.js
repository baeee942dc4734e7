"use strict";
var __createBinding = (this && this.__createBinding) || (Object.create ? (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    var desc = Object.getOwnPropertyDescriptor(m, k);
    if (!desc || ("get" in desc ? !m.__esModule : desc.writable || desc.configurable)) {
      desc = { enumerable: true, get: function() { return m[k]; } };
    }
    Object.defineProperty(o, k2, desc);
}) : (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    o[k2] = m[k];
}));
var __setModuleDefault = (this && this.__setModuleDefault) || (Object.create ? (function(o, v) {
    Object.defineProperty(o, "default", { enumerable: true, value: v });
}) : function(o, v) {
    o["default"] = v;
});
var __importStar = (this && this.__importStar) || (function () {
    var ownKeys = function(o) {
        ownKeys = Object.getOwnPropertyNames || function (o) {
            var ar = [];
            for (var k in o) if (Object.prototype.hasOwnProperty.call(o, k)) ar[ar.length] = k;
            return ar;
        };
        return ownKeys(o);
    };
    return function (mod) {
        if (mod && mod.__esModule) return mod;
        var result = {};
        if (mod != null) for (var k = ownKeys(mod), i = 0; i < k.length; i++) if (k[i] !== "default") __createBinding(result, mod, k[i]);
        __setModuleDefault(result, mod);
        return result;
    };
})();
Object.defineProperty(exports, "__esModule", { value: true });
exports.registerPageTool = registerPageTool;
exports.registerServerTools = registerServerTools;
exports.installDocumentTools = installDocumentTools;
exports.onServerWrite = onServerWrite;
exports.callServerTool = callServerTool;
const core_js_1 = require("./core.js");
const tie_js_1 = require("./tie.js");
const writeListeners = new Set();
const refreshAll = (own) => Promise.all([own, ...writeListeners].map(async (refresh) => refresh?.()));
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
function registerServerTools(list, { confirm, refresh } = {}) {
    const describe = (list) => ({
        list,
        confirm,
        refresh: () => refreshAll(refresh),
        enabled: list.length > 0,
    });
    const tools = register('offerServerTools', describe(list));
    return { update: (next) => tools.update(describe(next)), remove: tools.remove };
}
/**
 * Offers the server tools in the page's list element, and each form marked `data-agent-tool`, and follows the
 * document as it changes. Returns the function that removes them.
 */
function installDocumentTools({ confirm } = {}) {
    const adapter = () => Promise.resolve().then(() => __importStar(require('./standalone/document.js')));
    const installed = new AbortController();
    if ((0, core_js_1.modelContext)()) {
        adapter().then(({ followNavigation }) => followNavigation(installed.signal), console.warn);
    }
    const { remove } = register('offerDocumentTools', {
        confirm,
        refresh: async () => (writeListeners.size ? refreshAll() : (await adapter()).refreshPage()),
        observe: async (form, signal) => (await adapter()).observeHtmx(form, signal),
    });
    return () => {
        installed.abort();
        remove();
    };
}
/**
 * Runs `listener` after each call of a server tool that may have written, and returns the function that stops it.
 * On a page of `installDocumentTools`, listeners take the place of the default refresh.
 */
function onServerWrite(listener) {
    writeListeners.add(listener);
    return () => void writeListeners.delete(listener);
}
/** Calls a server tool from the page's own code, with or without WebMCP. It neither asks the user nor refreshes. */
async function callServerTool(tool, input = {}, options) {
    return (await (0, core_js_1.loadCore)()).callServerTool(tool, input, options);
}

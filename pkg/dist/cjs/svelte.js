"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.usePageTool = usePageTool;
exports.useFormTool = useFormTool;
const svelte_1 = require("svelte");
const store_1 = require("svelte/store");
const inertia_form_js_1 = require("./inertia-form.js");
const tie_js_1 = require("./tie.js");
const read = (value) => (typeof value === 'function' ? value() : value);
// Stores follow runes as well, and unlike runes they need no compiler.
function useTool(offer, options) {
    const states = (0, store_1.writable)(tie_js_1.PENDING);
    const state = (0, store_1.fromStore)(states);
    const tool = (0, tie_js_1.tie)(offer, states.set);
    (0, svelte_1.onMount)(() => (0, store_1.toStore)(options).subscribe(tool.update));
    (0, svelte_1.onMount)(tool.mount);
    return {
        get status() {
            return state.current.status;
        },
        get reason() {
            return state.current.reason;
        },
    };
}
/** Offers a tool to the browser's agent while the component is mounted. Pass a getter for options that change. */
function usePageTool(options) {
    return useTool('offerPageTool', () => ({ ...read(options) }));
}
/** Makes an Inertia form a tool: a call fills the form that the user sees, and submits it. */
function useFormTool(form, options) {
    return useTool('offerFormTool', () => (0, inertia_form_js_1.describeForm)(form, read(options)));
}

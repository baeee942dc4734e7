"use strict";
'use client';
Object.defineProperty(exports, "__esModule", { value: true });
exports.usePageTool = usePageTool;
exports.useFormTool = useFormTool;
const react_1 = require("react");
const inertia_form_js_1 = require("./inertia-form.js");
const tie_js_1 = require("./tie.js");
function useTool(offer, options) {
    const [state, setState] = (0, react_1.useState)(tie_js_1.PENDING);
    const [tool] = (0, react_1.useState)(() => (0, tie_js_1.tie)(offer, setState));
    // A call must see what is on the screen, so updates land with the commit. React 18 warns of that on a server.
    const useCommit = globalThis.document ? react_1.useLayoutEffect : react_1.useEffect;
    useCommit(() => tool.update(options));
    (0, react_1.useEffect)(() => tool.mount(), [tool]);
    return state;
}
/** Offers a tool to the browser's agent while the component is mounted. A call runs the newest `execute`. */
function usePageTool(options) {
    return useTool('offerPageTool', options);
}
/** Makes an Inertia form a tool: a call fills the form that the user sees, and submits it. */
function useFormTool(form, options) {
    return useTool('offerFormTool', (0, inertia_form_js_1.describeForm)(form, options));
}

"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.usePageTool = usePageTool;
exports.useFormTool = useFormTool;
const vue_1 = require("vue");
const inertia_form_js_1 = require("./inertia-form.js");
const tie_js_1 = require("./tie.js");
function useTool(offer, options) {
    const state = (0, vue_1.shallowReactive)({ ...tie_js_1.PENDING });
    const tool = (0, tie_js_1.tie)(offer, (next) => Object.assign(state, next));
    (0, vue_1.watch)(options, tool.update, { immediate: true });
    let unmount;
    const show = () => void (unmount = tool.mount());
    const hide = () => unmount?.();
    (0, vue_1.onMounted)(show);
    (0, vue_1.onActivated)(show);
    (0, vue_1.onDeactivated)(hide);
    (0, vue_1.onUnmounted)(hide);
    return state;
}
/** Offers a tool to the browser's agent while the component is mounted. Pass a getter for options that change. */
function usePageTool(options) {
    return useTool('offerPageTool', () => ({ ...(0, vue_1.toValue)(options) }));
}
/** Makes an Inertia form a tool: a call fills the form that the user sees, and submits it. */
function useFormTool(form, options) {
    return useTool('offerFormTool', () => (0, inertia_form_js_1.describeForm)(form, (0, vue_1.toValue)(options)));
}

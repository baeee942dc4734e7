import { onActivated, onDeactivated, onMounted, onUnmounted, shallowReactive, toValue, watch, } from 'vue';
import { describeForm } from './inertia-form.js';
import { PENDING, tie } from './tie.js';
function useTool(offer, options) {
    const state = shallowReactive({ ...PENDING });
    const tool = tie(offer, (next) => Object.assign(state, next));
    watch(options, tool.update, { immediate: true });
    let unmount;
    const show = () => void (unmount = tool.mount());
    const hide = () => unmount?.();
    onMounted(show);
    onActivated(show);
    onDeactivated(hide);
    onUnmounted(hide);
    return state;
}
/** Offers a tool to the browser's agent while the component is mounted. Pass a getter for options that change. */
export function usePageTool(options) {
    return useTool('offerPageTool', () => ({ ...toValue(options) }));
}
/** Makes an Inertia form a tool: a call fills the form that the user sees, and submits it. */
export function useFormTool(form, options) {
    return useTool('offerFormTool', () => describeForm(form, toValue(options)));
}

import { onMount } from 'svelte';
import { fromStore, toStore, writable } from 'svelte/store';
import { describeForm } from './inertia-form.js';
import { PENDING, tie } from './tie.js';
const read = (value) => (typeof value === 'function' ? value() : value);
// Stores follow runes as well, and unlike runes they need no compiler.
function useTool(offer, options) {
    const states = writable(PENDING);
    const state = fromStore(states);
    const tool = tie(offer, states.set);
    onMount(() => toStore(options).subscribe(tool.update));
    onMount(tool.mount);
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
export function usePageTool(options) {
    return useTool('offerPageTool', () => ({ ...read(options) }));
}
/** Makes an Inertia form a tool: a call fills the form that the user sees, and submits it. */
export function useFormTool(form, options) {
    return useTool('offerFormTool', () => describeForm(form, read(options)));
}

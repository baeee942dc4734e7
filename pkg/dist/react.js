'use client';
import { useEffect, useLayoutEffect, useState } from 'react';
import { describeForm } from './inertia-form.js';
import { PENDING, tie } from './tie.js';
function useTool(offer, options) {
    const [state, setState] = useState(PENDING);
    const [tool] = useState(() => tie(offer, setState));
    // A call must see what is on the screen, so updates land with the commit. React 18 warns of that on a server.
    const useCommit = globalThis.document ? useLayoutEffect : useEffect;
    useCommit(() => tool.update(options));
    useEffect(() => tool.mount(), [tool]);
    return state;
}
/** Offers a tool to the browser's agent while the component is mounted. A call runs the newest `execute`. */
export function usePageTool(options) {
    return useTool('offerPageTool', options);
}
/** Makes an Inertia form a tool: a call fills the form that the user sees, and submits it. */
export function useFormTool(form, options) {
    return useTool('offerFormTool', describeForm(form, options));
}

export let core;
let loading;
/** Tools that were mounted before the core was there. */
export const waiting = new Set();
export const modelContext = () => globalThis.document &&
    (document.modelContext ?? navigator.modelContext);
/** Downloads and starts the core, once. After a failed download, the next call tries again. */
export function loadCore() {
    if (!loading) {
        loading = import('./runtime/runtime.js')
            .then((runtime) => runtime.start())
            .then((started) => {
            core = started;
            for (const sync of waiting)
                sync();
            return started;
        });
        loading.catch(() => (loading = undefined));
        try {
            modelContext()?.waitForToolsUntil(loading);
        }
        catch {
            // Older browsers lack the method, and it throws on a page that may not use tools.
        }
    }
    return loading;
}

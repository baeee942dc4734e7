import { core, loadCore, modelContext, waiting } from './core.js';
export const PENDING = { status: 'pending' };
let owners = 0;
export function tie(offer, onState) {
    const owner = ++owners;
    let options;
    let mounted = false;
    let state = PENDING;
    const report = (status, reason) => {
        if (mounted && (status !== state.status || reason !== state.reason)) {
            state = { status, reason };
            onState?.(state);
        }
    };
    const sync = () => {
        waiting.delete(sync);
        if (!mounted || options.enabled === false) {
            core?.release(owner);
            return report('disabled');
        }
        if (core)
            core[offer](owner, options, report);
        else
            waiting.add(sync);
        if (state.status === 'failed')
            return;
        if (!modelContext())
            report('unsupported', 'This browser has no WebMCP.');
        else if (!core)
            loadCore().catch((error) => report('failed', `${error}`));
    };
    return {
        update(next) {
            options = next;
            if (mounted)
                sync();
        },
        mount() {
            mounted = true;
            sync();
            return () => {
                mounted = false;
                sync();
            };
        },
    };
}

import { core, loadCore, modelContext, waiting } from './core.js';
export const PENDING = { status: 'pending' };
export function tie(offer, onState) {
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
            core?.release(report);
            return report('disabled');
        }
        if (core)
            core[offer](report, options);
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

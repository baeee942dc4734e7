"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.PENDING = void 0;
exports.tie = tie;
const core_js_1 = require("./core.js");
exports.PENDING = { status: 'pending' };
function tie(offer, onState) {
    let options;
    let mounted = false;
    let state = exports.PENDING;
    const report = (status, reason) => {
        if (mounted && (status !== state.status || reason !== state.reason)) {
            state = { status, reason };
            onState?.(state);
        }
    };
    const sync = () => {
        core_js_1.waiting.delete(sync);
        if (!mounted || options.enabled === false) {
            core_js_1.core?.release(report);
            return report('disabled');
        }
        if (core_js_1.core)
            core_js_1.core[offer](report, options);
        else
            core_js_1.waiting.add(sync);
        if (state.status === 'failed')
            return;
        if (!(0, core_js_1.modelContext)())
            report('unsupported', 'This browser has no WebMCP.');
        else if (!core_js_1.core)
            (0, core_js_1.loadCore)().catch((error) => report('failed', `${error}`));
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

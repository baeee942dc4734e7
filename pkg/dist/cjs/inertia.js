"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.installPageTools = installPageTools;
const register_js_1 = require("./register.js");
function reloadProps(router) {
    return new Promise((resolve) => {
        let started = false;
        // Prefetched pages were made before the write.
        router.flushAll();
        router.reload({ onStart: () => (started = true), onFinish: () => resolve() });
        // A `before` listener can refuse the visit, and then it never finishes.
        if (!started)
            resolve();
    });
}
/**
 * Offers the server tools of each Inertia page, and reloads the props after a write. Call it before
 * `createInertiaApp`. Returns the function that removes the tools.
 */
function installPageTools(router, { confirm } = {}) {
    const tools = (0, register_js_1.registerServerTools)([], { confirm, refresh: () => reloadProps(router) });
    const follow = ({ detail }) => tools.update(detail.page.agentTools ?? []);
    // A visit that replaces its history entry, as every reload does, fires no `navigate`.
    const stops = [router.on('navigate', follow), router.on('beforeUpdate', follow), tools.remove];
    return () => stops.forEach((stop) => stop());
}

"use strict";
var __createBinding = (this && this.__createBinding) || (Object.create ? (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    var desc = Object.getOwnPropertyDescriptor(m, k);
    if (!desc || ("get" in desc ? !m.__esModule : desc.writable || desc.configurable)) {
      desc = { enumerable: true, get: function() { return m[k]; } };
    }
    Object.defineProperty(o, k2, desc);
}) : (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    o[k2] = m[k];
}));
var __setModuleDefault = (this && this.__setModuleDefault) || (Object.create ? (function(o, v) {
    Object.defineProperty(o, "default", { enumerable: true, value: v });
}) : function(o, v) {
    o["default"] = v;
});
var __importStar = (this && this.__importStar) || (function () {
    var ownKeys = function(o) {
        ownKeys = Object.getOwnPropertyNames || function (o) {
            var ar = [];
            for (var k in o) if (Object.prototype.hasOwnProperty.call(o, k)) ar[ar.length] = k;
            return ar;
        };
        return ownKeys(o);
    };
    return function (mod) {
        if (mod && mod.__esModule) return mod;
        var result = {};
        if (mod != null) for (var k = ownKeys(mod), i = 0; i < k.length; i++) if (k[i] !== "default") __createBinding(result, mod, k[i]);
        __setModuleDefault(result, mod);
        return result;
    };
})();
Object.defineProperty(exports, "__esModule", { value: true });
exports.modelContext = exports.waiting = exports.core = void 0;
exports.loadCore = loadCore;
let loading;
/** Tools that were mounted before the core was there. */
exports.waiting = new Set();
const modelContext = () => globalThis.document &&
    (document.modelContext ?? navigator.modelContext);
exports.modelContext = modelContext;
/** Downloads and starts the core, once. After a failed download, the next call tries again. */
function loadCore() {
    if (!loading) {
        loading = Promise.resolve().then(() => __importStar(require('./runtime/runtime.js'))).then((runtime) => runtime.start())
            .then((started) => {
            exports.core = started;
            for (const sync of exports.waiting)
                sync();
            return started;
        });
        loading.catch(() => (loading = undefined));
        try {
            (0, exports.modelContext)()?.waitForToolsUntil(loading);
        }
        catch {
            // Older browsers lack the method, and it throws on a page that may not use tools.
        }
    }
    return loading;
}

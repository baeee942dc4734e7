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
exports.addStyle = addStyle;
exports.mountLauncher = mountLauncher;
const STYLE = `
:host { all: initial; color-scheme: light dark; font: 14px/1.45 system-ui, sans-serif }
aside { position: fixed; right: 12px; bottom: 12px; z-index: 2147483647; display: flex; flex-direction: column-reverse; align-items: end; gap: 8px; color: CanvasText }
button { font: inherit; padding: 6px 12px; border: 1px solid GrayText; border-radius: 8px; background: Canvas; color: CanvasText; cursor: pointer }
[hidden] { display: none }`;
/** A constructed sheet needs no `style-src` exception. */
function addStyle(root, text) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}
function mountLauncher(runtime, { endpoint = '/mcp' }) {
    const host = document.createElement('suprnova-devtools');
    const root = host.attachShadow({ mode: 'open' });
    const frame = Object.assign(document.createElement('aside'), { ariaLabel: 'Agent tools' });
    const button = Object.assign(document.createElement('button'), { textContent: 'Agent tools', ariaExpanded: 'false' });
    const panel = Object.assign(document.createElement('section'), { hidden: true });
    addStyle(root, STYLE);
    frame.append(button, panel);
    root.append(frame);
    const show = async (open) => {
        panel.hidden = !open;
        button.ariaExpanded = `${open}`;
        if (!open)
            return button.focus();
        const { fillPanel, PANEL_STYLE } = await Promise.resolve().then(() => __importStar(require('./panel.js')));
        if (root.adoptedStyleSheets.length === 1)
            addStyle(root, PANEL_STYLE);
        await fillPanel(panel, runtime, new URL(endpoint, location.origin).href);
    };
    button.addEventListener('click', () => void show(button.ariaExpanded === 'false'));
    frame.addEventListener('keydown', ({ key }) => key === 'Escape' && void show(false));
    // Outside the body, which a page may replace or morph.
    document.documentElement.append(host);
    return () => host.remove();
}

const STYLE = `
:host { all: initial; color-scheme: light dark; font: 14px/1.45 system-ui, sans-serif }
aside { position: fixed; right: 12px; bottom: 12px; z-index: 2147483647; display: flex; flex-direction: column-reverse; align-items: end; gap: 8px; color: CanvasText }
button { font: inherit; padding: 6px 12px; border: 1px solid GrayText; border-radius: 8px; background: Canvas; color: CanvasText; cursor: pointer }
[hidden] { display: none }`;
/** A constructed sheet needs no `style-src` exception. */
export function addStyle(root, text) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}
export function mountLauncher(runtime, { endpoint = '/mcp' }) {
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
        const { fillPanel, PANEL_STYLE } = await import('./panel.js');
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

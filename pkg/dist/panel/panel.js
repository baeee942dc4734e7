export const PANEL_STYLE = `
section { box-sizing: border-box; width: min(28rem, 100vw - 24px); max-height: calc(100dvh - 72px); overflow: auto; padding: 4px 16px 16px;
  background: Canvas; border: 1px solid GrayText; border-radius: 12px; box-shadow: 0 8px 32px #0004 }
h2 { font-size: 16px; margin: 12px 0 8px }
p { margin: 8px 0 }
label { display: block; font-weight: 600; margin: 8px 0 4px }
select, textarea, pre { box-sizing: border-box; width: 100%; padding: 8px; border: 1px solid GrayText; border-radius: 8px; font: 13px/1.4 ui-monospace, monospace }
textarea { resize: vertical; margin-bottom: 4px }
pre { margin: 8px 0; white-space: pre-wrap; overflow-wrap: anywhere }
pre:empty { padding: 0; border: 0; margin: 0 }
summary { margin-top: 12px; font-weight: 600; cursor: pointer }`;
function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}
/** The browser's own list has the tools of every runtime on the page, a Rust front end's too. */
function browserSource(context) {
    return {
        list: () => context.getTools(),
        async call(name, input) {
            const tool = (await context.getTools()).find((listed) => listed.name === name);
            if (!tool)
                throw new Error(`The page no longer offers ${name}.`);
            const result = await context.executeTool(tool, input);
            return typeof result === 'string' && result.startsWith('{') ? JSON.parse(result) : result;
        },
    };
}
function runtimeSource(runtime) {
    return {
        async list() {
            await runtime.listTools();
            // Parts of the page's script load once the runtime is there.
            await new Promise((settled) => setTimeout(settled, 100));
            const tools = await runtime.listTools();
            const listed = document.getElementById('suprnova-agent-tools')?.textContent;
            if (tools.length > 0 || !listed)
                return tools;
            // A Rust front end registers nothing without WebMCP, but its server tools can still be run.
            runtime.registerServerTools(JSON.parse(listed));
            return runtime.listTools();
        },
        call: runtime.callTool,
    };
}
/** An input to start from: the required fields, blank. */
function example(schema) {
    const parsed = typeof schema === 'string' ? JSON.parse(schema) : schema;
    const { properties = {}, required = [] } = (parsed ?? {});
    const blanks = { integer: 1, number: 1, boolean: false, array: [], object: {} };
    return JSON.stringify(Object.fromEntries(required.map((name) => [name, blanks[properties[name]?.type ?? ''] ?? ''])), null, 2);
}
function runner(tools, source) {
    if (tools.length === 0)
        return [element('p', {}, 'This page offers no tools.')];
    const choice = element('select', { id: 'tool' }, ...tools.map(({ name }) => element('option', {}, name)));
    const about = element('p', {});
    const input = element('textarea', { id: 'input', rows: 5, spellcheck: false });
    const result = element('pre', { role: 'status' });
    const choose = () => {
        const tool = tools[choice.selectedIndex];
        about.textContent = tool?.description ?? '';
        input.value = example(tool?.inputSchema);
        result.textContent = '';
    };
    const run = async () => {
        result.textContent = 'Running…';
        try {
            result.textContent = JSON.stringify(await source.call(choice.value, JSON.parse(input.value)), null, 2);
        }
        catch (error) {
            result.textContent = String(error);
        }
    };
    choice.addEventListener('change', choose);
    choose();
    return [
        element('label', { htmlFor: 'tool' }, 'Tool'),
        choice,
        about,
        element('label', { htmlFor: 'input' }, 'Input, as JSON'),
        input,
        element('button', { onclick: () => void run() }, 'Run'),
        result,
    ];
}
function clients(url) {
    const lines = [
        ['Claude Code', `claude mcp add --transport http app '${url.replaceAll("'", '%27')}'`],
        ['Cursor, in .cursor/mcp.json', JSON.stringify({ mcpServers: { app: { url } } })],
        ['VS Code, in .vscode/mcp.json', JSON.stringify({ servers: { app: { type: 'http', url } } })],
    ];
    const each = lines.flatMap(([client, line]) => [element('p', {}, client), element('pre', {}, line)]);
    return element('details', {}, element('summary', {}, 'Connect an MCP client'), ...each);
}
export async function fillPanel(panel, runtime, endpoint) {
    const context = document.modelContext;
    const source = context ? browserSource(context) : runtimeSource(runtime);
    const status = context
        ? 'WebMCP is on, so the agent in this browser sees these tools.'
        : 'This browser has no WebMCP, so only you can run these. In Chrome, turn on chrome://flags/#enable-webmcp-testing and relaunch.';
    const tools = await source.list().then((listed) => runner(listed, source), (error) => [element('p', {}, String(error))]);
    panel.replaceChildren(element('h2', {}, 'This page’s tools'), element('p', {}, status), ...tools, clients(endpoint));
}

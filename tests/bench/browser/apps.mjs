// Small React apps that differ only in how they offer a tool, built by Vite as a user's would be.
import { build } from 'vite'

const TOOL = `{ name, description: 'Echo a title.', execute: (input) => ({ title: input.title }),
  inputSchema: { type: 'object', properties: { title: { type: 'string', minLength: 1, maxLength: 200 } }, required: ['title'] } }`

const HOOKS = {
  bare: `import { useEffect } from 'react'
    const useTool = (tool) => useEffect(() => void document.modelContext.registerTool(tool), [])`,
  // It keeps the tool's definition, which an app has whatever library it uses.
  none: 'const useTool = (tool) => window.keep(tool)',
  suprnova: `import { usePageTool as useTool } from 'suprnova-webmcp/react'`,
  usewebmcp: `import { useWebMCP as useTool } from 'usewebmcp'`,
}

/** Returns the app's chunks, the entry first. `window.mount(names)` renders a component for each name. */
export async function buildApp(hook) {
  const modules = {
    'bench:app': `${HOOKS[hook]}
      import { createElement } from 'react'
      import { flushSync } from 'react-dom'
      import { createRoot } from 'react-dom/client'
      function Tool({ name }) { useTool(${TOOL}) }
      window.later = () => import('bench:later')
      window.mount = (names) =>
        flushSync(() => createRoot(document.body).render(names.map((name) => createElement(Tool, { key: name, name }))))`,
    'bench:later': 'export default 1',
  }
  const { output } = await build({
    root: import.meta.dirname,
    configFile: false,
    logLevel: 'error',
    plugins: [{ name: 'modules', resolveId: (id) => (id in modules ? id : undefined), load: (id) => modules[id] }],
    build: { write: false, rollupOptions: { input: 'bench:app' } },
  })
  return output.filter(({ type }) => type === 'chunk').sort((a, b) => b.isEntry - a.isEntry)
}

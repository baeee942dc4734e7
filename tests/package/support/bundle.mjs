// Bundles a fixture with its framework. The package stays outside, so that the page loads the files as built.
import { build } from 'esbuild'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { compile, compileModule } from 'svelte/compiler'
import { script } from './site.mjs'

const plugin = {
  name: 'Svelte, and the runtime by URL',
  setup(builder) {
    builder.onResolve({ filter: /runtime\/runtime\.js$/ }, () => ({ path: '/pkg/runtime/runtime.js', external: true }))
    builder.onLoad({ filter: /\.svelte(\.js)?$/ }, async ({ path }) => {
      const compiler = path.endsWith('.js') ? compileModule : compile
      return { contents: compiler(await readFile(path, 'utf8'), { filename: path }).js.code }
    })
  },
}

export async function bundle(fixture, mode = 'development') {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, '../fixtures', fixture)],
    bundle: true,
    write: false,
    format: 'esm',
    jsx: 'automatic',
    conditions: ['svelte', mode],
    define: {
      'process.env.NODE_ENV': JSON.stringify(mode),
      __VUE_OPTIONS_API__: 'true',
      __VUE_PROD_DEVTOOLS__: 'false',
      __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: 'false',
    },
    plugins: [plugin],
    logLevel: 'error',
  })
  return script(outputFiles[0].text)
}

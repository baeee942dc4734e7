import { build } from 'esbuild'
import { execFileSync } from 'node:child_process'
import { rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { root } from './sources.mjs'
import { generateModules } from './wasm.mjs'

const pkg = join(root, 'pkg')
const dist = join(pkg, 'dist')

/** Files that are bundled each on its own, by name and source. Within a folder they load one another by name. */
const RUNTIME = { runtime: 'runtime/runtime', twin: 'runtime/twin' }
const STANDALONE = {
  ...RUNTIME,
  page: 'standalone/page',
  api: 'standalone/api',
  document: 'standalone/document',
  morph: 'standalone/morph',
  live: 'live/live',
  devtools: 'standalone/devtools',
  panel: 'panel/panel',
}

/** Jest's jsdom hides these two globals of Node, which the glue needs. */
const TEXT_CODECS = `const { TextDecoder, TextEncoder } = globalThis.TextDecoder ? globalThis : process.getBuiltinModule('node:util');`

/** Compiles the npm entries, one file a module, so that an app's bundler keeps only what the app uses. */
function compile(outDir, module) {
  const tsc = fileURLToPath(import.meta.resolve('typescript/bin/tsc'))
  execFileSync(process.execPath, [tsc, '-p', pkg, '--outDir', outDir, '--module', module], { stdio: 'inherit' })
  for (const bundled of ['runtime', 'standalone', 'live']) rmSync(join(outDir, bundled), { recursive: true })
}

function bundle(folder, files, generated, options = { format: 'esm' }) {
  const resolver = {
    name: 'siblings and generated modules',
    setup(builder) {
      builder.onResolve({ filter: /./ }, ({ path }) => {
        const name = basename(path, '.js')
        if (path.startsWith('.') && name in files) return { path: `./${name}.js`, external: true }
        return path in generated ? { path: generated[path] } : undefined
      })
    },
  }
  const entryPoints = Object.entries(files).map(([out, source]) => ({ out, in: join(pkg, 'src', `${source}.ts`) }))
  const outdir = join(dist, folder)
  return build({
    entryPoints,
    outdir,
    bundle: true,
    minify: true,
    target: 'es2022',
    plugins: [resolver],
    logLevel: 'error',
    ...options,
  })
}

export async function buildDist() {
  const forInertia = await generateModules('bindings-inertia', join(root, 'target/pkg/inertia'))
  const forHtml = await generateModules('bindings-html', join(root, 'target/pkg/html'))
  rmSync(dist, { recursive: true, force: true })

  compile(dist, 'esnext')
  await bundle('runtime', RUNTIME, forInertia)
  await bundle('standalone', STANDALONE, forHtml)

  // CommonJS is for Jest, whose jsdom cannot unpack the module, so there the twin is the runtime.
  compile(join(dist, 'cjs'), 'commonjs')
  await bundle('cjs/runtime', { runtime: RUNTIME.twin }, forInertia, { format: 'cjs', banner: { js: TEXT_CODECS } })
  writeFileSync(join(dist, 'cjs/package.json'), '{ "type": "commonjs", "sideEffects": false }\n')
}

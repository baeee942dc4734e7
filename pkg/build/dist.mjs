import { build } from 'esbuild'
import { execFileSync } from 'node:child_process'
import { rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { root } from './sources.mjs'
import { generateModules } from './wasm.mjs'

const pkg = join(root, 'pkg')
const dist = join(pkg, 'dist')

/** The files of `dist/standalone`. They load one another by name, and the npm entries load them too. */
const STANDALONE = ['page', 'api', 'runtime', 'twin', 'document', 'morph']

/** Jest's jsdom hides these two globals of Node, which the glue needs. */
const TEXT_CODECS = `const { TextDecoder, TextEncoder } = globalThis.TextDecoder ? globalThis : process.getBuiltinModule('node:util');`

/** Compiles the npm entries, one file a module, so that an app's bundler keeps only what the app uses. */
function compile(outDir, module) {
  const tsc = fileURLToPath(import.meta.resolve('typescript/bin/tsc'))
  execFileSync(process.execPath, [tsc, '-p', pkg, '--outDir', outDir, '--module', module], { stdio: 'inherit' })
  rmSync(join(outDir, 'standalone'), { recursive: true })
}

function bundle(entries, generated, options) {
  const resolver = {
    name: 'siblings and generated modules',
    setup(builder) {
      builder.onResolve({ filter: /./ }, ({ path, kind }) => {
        const name = basename(path, '.js')
        if (kind !== 'entry-point' && path.startsWith('.') && STANDALONE.includes(name)) {
          return { path: `./${name}.js`, external: true }
        }
        return path in generated ? { path: generated[path] } : undefined
      })
    },
  }
  const entryPoints = entries.map(([out, source]) => ({ out, in: join(pkg, 'src/standalone', `${source}.ts`) }))
  return build({ entryPoints, bundle: true, minify: true, target: 'es2022', plugins: [resolver], logLevel: 'error', ...options })
}

export async function buildDist() {
  const generated = generateModules(join(root, 'target/pkg'))
  rmSync(dist, { recursive: true, force: true })

  compile(dist, 'esnext')
  await bundle(STANDALONE.map((name) => [name, name]), generated, { format: 'esm', outdir: join(dist, 'standalone') })

  // CommonJS is for Jest, whose jsdom cannot unpack the module, so there the twin is the runtime.
  const commonjs = { format: 'cjs', outdir: join(dist, 'cjs/standalone'), supported: { 'dynamic-import': false } }
  compile(join(dist, 'cjs'), 'commonjs')
  await bundle([['runtime', 'twin']], generated, { ...commonjs, banner: { js: TEXT_CODECS } })
  await bundle([['document', 'document'], ['morph', 'morph']], generated, commonjs)
  writeFileSync(join(dist, 'cjs/package.json'), '{ "type": "commonjs", "sideEffects": false }\n')
}

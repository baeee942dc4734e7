import { execFileSync } from 'node:child_process'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { root } from './sources.mjs'

const run = (program, args, env) =>
  execFileSync(program, args, { cwd: root, env: { ...process.env, ...env }, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] })

const binaryen = (tool, args) =>
  run(process.execPath, [fileURLToPath(import.meta.resolve(`binaryen/bin/${tool}`)), ...args])

const FEATURES = ['bulk-memory', 'sign-ext', 'nontrapping-float-to-int'].map((name) => `--enable-${name}`)

/** Builds a crate or an example with the `wasm` profile, and returns the path of the module. */
export function cargoWasm(args) {
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), '.cargo')
  const flags = [
    // wasm2js reads no module with a second table.
    '-Ctarget-feature=-reference-types',
    // Panic locations would publish the builder's folders.
    `--remap-path-prefix=${cargoHome}=`,
  ]
  const messages = run(
    'cargo',
    ['rustc', '--profile=wasm', '--target=wasm32-unknown-unknown', '--message-format=json-render-diagnostics', ...args],
    { CARGO_ENCODED_RUSTFLAGS: flags.join('\x1f') },
  )
  const files = messages.trim().split('\n').flatMap((line) => JSON.parse(line).filenames ?? [])
  return files.findLast((file) => file.endsWith('.wasm'))
}

/** Runs wasm-bindgen and wasm-opt on `module`, leaving `core_bg.wasm` and its glue in `folder`. */
export function bindAndShrink(module, folder, passes = []) {
  mkdirSync(folder, { recursive: true })
  const quiet = ['--no-typescript', '--remove-name-section', '--remove-producers-section']
  run('wasm-bindgen', [module, '--target=bundler', '--out-name=core', `--out-dir=${folder}`, ...quiet])
  const wasm = join(folder, 'core_bg.wasm')
  return binaryen('wasm-opt', [wasm, '-o', wasm, ...FEATURES, '-Oz', '--converge', ...passes])
}

/** Makes the `generated:` modules in `folder`, and returns the file of each. */
export function generateModules(folder) {
  const at = (name) => join(folder, name)
  const module = cargoWasm(['-p', 'suprnova-webmcp', '--crate-type=cdylib', '--features=bindings'])
  bindAndShrink(module, folder)

  // wasm-bindgen's names end in a hash, which does not compress, and each is in both the module and the glue.
  const lowered = ['--signext-lowering', '--llvm-nontrapping-fptoint-lowering']
  const minify = ['--minify-imports-and-exports-and-modules', '-o', at('core.wasm')]
  const names = JSON.parse(binaryen('wasm-opt', [at('core_bg.wasm'), ...FEATURES, ...lowered, ...minify]))
  const exported = new Map(names.exports)
  const bindings = readFileSync(at('core_bg.js'), 'utf8')
  const api = [...bindings.matchAll(/^export function ([a-z]\w*)/gm)].map(([, name]) => name)
  writeFileSync(at('bindings.js'), bindings.replace(/\bwasm\.(\w+)/g, (_, name) => `wasm.${exported.get(name)}`))

  const imported = (pair) => names.imports.map(([, long, short]) => pair(long, short)).join(', ')
  writeFileSync(at('imports.js'), `export { ${imported((long, short) => `${long} as ${short}`)} } from './bindings.js'`)
  writeFileSync(
    at('glue.js'),
    `import * as bindings from './bindings.js'
     export const imports = /* @__PURE__ */ (() => ({ a: { ${imported((long, short) => `${short}: bindings.${long}`)} } }))()
     export function connect(exports) {
       bindings.__wbg_set_wasm(exports)
       return { ${api.map((name) => `${name}: bindings.${name}`).join(', ')} }
     }`,
  )

  const packed = gzipSync(readFileSync(at('core.wasm')), { level: 9, memLevel: 6 }).toString('base64')
  writeFileSync(at('wasm.js'), `export default '${packed}'`)
  binaryen('wasm2js', [at('core.wasm'), '-Oz', '--enable-bulk-memory', '-o', at('twin.js')])

  // `a` is the shortened name of the module that the twin imports from.
  return { 'generated:glue': at('glue.js'), 'generated:wasm': at('wasm.js'), 'generated:twin': at('twin.js'), a: at('imports.js') }
}

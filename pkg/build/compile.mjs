import { execFileSync } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { root } from './sources.mjs'

function run(program, args, env) {
  const stdio = ['ignore', 'pipe', 'inherit']
  return execFileSync(program, args, { cwd: root, env: { ...process.env, ...env }, encoding: 'utf8', stdio })
}

export const binaryenTool = (tool, args) =>
  run(process.execPath, [fileURLToPath(import.meta.resolve(`binaryen/bin/${tool}`)), ...args])

export const FEATURES = ['bulk-memory', 'sign-ext', 'nontrapping-float-to-int'].map((name) => `--enable-${name}`)

/** Builds with the `wasm` profile and runs wasm-bindgen. Returns the module, whose glue is `core_bg.js` beside it. */
export function compileRust(cargoArgs, folder) {
  const flags = [
    // wasm2js reads no module with a second table.
    '-Ctarget-feature=-reference-types',
    // Panic locations would publish the builder's folders.
    `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), '.cargo')}=`,
  ]
  const build = [
    'rustc',
    '--profile=wasm',
    '--target=wasm32-unknown-unknown',
    '--message-format=json-render-diagnostics',
  ]
  const files = run('cargo', [...build, ...cargoArgs], { CARGO_ENCODED_RUSTFLAGS: flags.join('\x1f') })
    .trim()
    .split('\n')
    .flatMap((line) => JSON.parse(line).filenames ?? [])

  mkdirSync(folder, { recursive: true })
  const module = files.findLast((file) => file.endsWith('.wasm'))
  run('wasm-bindgen', [module, '--target=bundler', '--no-typescript', '--out-name=core', `--out-dir=${folder}`])
  return join(folder, 'core_bg.wasm')
}

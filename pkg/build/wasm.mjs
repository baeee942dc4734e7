import { gzipAsync } from '@gfx/zopfli'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { binaryenTool, compileRust, FEATURES } from './compile.mjs'
import { cacheConstants, followGrowth } from './glue.mjs'
import { withoutPanicMessages } from './panics.mjs'

const LINK = [
  '-Clink-arg=--keep-section=name',
  // Data comes after the stack. Below 1 MiB, each of its addresses is a byte shorter.
  '-Clink-arg=-zstack-size=524288',
]

const PASSES = [
  // wasm2js knows neither of these two features.
  '--signext-lowering',
  '--llvm-nontrapping-fptoint-lowering',
  '--zero-filled-memory',
  '-Oz',
  '--converge',
  '--strip-producers',
]

/** Builds the crate with `feature`, makes the `generated:` modules in `folder`, and returns the file of each. */
export async function generateModules(feature, folder) {
  const at = (name) => join(folder, name)
  const module = compileRust(
    ['-p', 'suprnova-webmcp', '--crate-type=cdylib', `--features=${feature}`, '--', ...LINK],
    folder,
  )
  const wasm = at('core.wasm')
  writeFileSync(wasm, withoutPanicMessages(readFileSync(module)))
  binaryenTool('wasm-opt', [wasm, '-o', wasm, ...FEATURES, ...PASSES])

  // wasm-bindgen's names end in a hash, which does not compress, and each is in both the module and the glue.
  const names = JSON.parse(
    binaryenTool('wasm-opt', [wasm, '-o', wasm, ...FEATURES, '--minify-imports-and-exports-and-modules']),
  )
  const exported = new Map(names.exports)
  const bindings = cacheConstants(followGrowth(readFileSync(at('core_bg.js'), 'utf8')), readFileSync(module))
  const api = [...bindings.matchAll(/^export function ([a-z]\w*)/gm)].map(([, name]) => name)
  writeFileSync(
    at('bindings.js'),
    bindings.replace(/\bwasm\.(\w+)/g, (_, name) => `wasm.${exported.get(name)}`),
  )

  const imported = (pair) => names.imports.map(([, long, short]) => pair(long, short)).join(', ')
  writeFileSync(at('imports.js'), `export { ${imported((long, short) => `${long} as ${short}`)} } from './bindings.js'`)
  writeFileSync(
    at('glue.js'),
    `import * as bindings from './bindings.js'
     export const imports = { a: { ${imported((long, short) => `${short}: bindings.${long}`)} } }
     export function connect(exports) {
       bindings.__wbg_set_wasm(exports)
       return { ${api.map((name) => `${name}: bindings.${name}`).join(', ')} }
     }`,
  )

  const packed = await gzipAsync(readFileSync(wasm), { numiterations: 60 })
  writeFileSync(at('wasm.js'), `export default '${Buffer.from(packed).toString('base64')}'`)
  binaryenTool('wasm2js', [wasm, '-Oz', '--enable-bulk-memory', '-o', at('twin.js')])

  // `a` is the shortened name of the module that the twin imports from.
  return {
    'generated:glue': at('glue.js'),
    'generated:wasm': at('wasm.js'),
    'generated:twin': at('twin.js'),
    a: at('imports.js'),
  }
}

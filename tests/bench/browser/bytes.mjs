// Prints the gzipped sizes of the browser library as one JSON object.
// --check fails when one is over its limit.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { gzipSync } from 'node:zlib'
import { binaryenTool, compileRust, FEATURES } from '../../../pkg/build/compile.mjs'
import { root } from '../../../pkg/build/sources.mjs'
import { buildApp } from './apps.mjs'
import { webmcpRsProject } from './webmcp-rs.mjs'

const LIMITS = { entry_gzip_bytes: 880, runtime_gzip_bytes: 32_000, typed_wasm_gzip_bytes: 58_000 }

const { values } = parseArgs({ options: { check: { type: 'boolean' } } })
const gzipped = (...contents) => contents.reduce((sum, content) => sum + gzipSync(content, { level: 9 }).length, 0)
const standalone = (...names) =>
  gzipped(...names.map((name) => readFileSync(join(root, `pkg/dist/standalone/${name}.js`))))

function typedWasm(cargoArgs) {
  const module = compileRust(cargoArgs, join(root, 'target/pkg/todo'))
  binaryenTool('wasm-opt', [module, '-o', module, ...FEATURES, '-Oz'])
  return gzipped(readFileSync(module))
}

const [[none], [peer], [entry, ...later]] = [
  await buildApp('none'),
  await buildApp('usewebmcp'),
  await buildApp('suprnova'),
]
const lazy = (name) => later.find((chunk) => chunk.name === name).code

const figures = {
  entry_gzip_bytes: gzipped(entry.code) - gzipped(none.code),
  usewebmcp_entry_gzip_bytes: gzipped(peer.code) - gzipped(none.code),
  runtime_gzip_bytes: gzipped(lazy('runtime')),
  twin_gzip_bytes: gzipped(lazy('twin')),
  plain_page_entry_gzip_bytes: standalone('page', 'api'),
  plain_page_runtime_gzip_bytes: standalone('runtime', 'document'),
  typed_wasm_gzip_bytes: typedWasm(['-p', 'suprnova-webmcp', '--example=todo']),
  ...(!values.check && { webmcp_rs_gzip_bytes: typedWasm(webmcpRsProject(join(root, 'target/pkg/webmcp-rs'))) }),
}
console.log(JSON.stringify(figures))

for (const [name, limit] of Object.entries(values.check ? LIMITS : {})) {
  if (figures[name] > limit) {
    console.error(`${name} is ${figures[name]}, over its limit of ${limit}.`)
    process.exitCode = 1
  }
}

import { createHash } from 'node:crypto'
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

export const root = join(import.meta.dirname, '../..')

const SOURCES = [
  'pkg/build/*.mjs',
  'pkg/src/**/*.ts',
  'pkg/tsconfig.json',
  'webmcp/{,schema/}Cargo.toml',
  'webmcp/{,schema/}src/**/*.rs',
]

/** The crates whose code is in the module. The rest of the lock file belongs to the server. */
const LINKED = /^name = "(gloo-net|js-sys|wasm-bindgen|web-sys)"\nversion = .*$/gm

const read = (path) => readFileSync(join(root, path), 'utf8').replaceAll('\r\n', '\n')

/** A digest of everything that `pkg/dist` is made from. */
export function sourceHash() {
  const hash = createHash('sha256')
  const paths = globSync(SOURCES, { cwd: root }).map((path) => path.replaceAll('\\', '/'))
  for (const path of paths.sort()) hash.update(`${path}\0${read(path)}\0`)
  return hash.update(read('Cargo.lock').match(LINKED).join()).digest('hex')
}

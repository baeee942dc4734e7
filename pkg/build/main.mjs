import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { root, sourceHash } from './sources.mjs'

const { values } = parseArgs({ options: { check: { type: 'boolean' } } })
const stamp = join(root, 'pkg/dist/source-hash')
const hash = `${sourceHash()}\n`

if (!values.check) {
  // Loaded here, so that a check needs nothing installed.
  const { buildDist } = await import('./dist.mjs')
  try {
    await buildDist()
    writeFileSync(stamp, hash)
  } catch (error) {
    console.error(error.message)
    process.exitCode = 1
  }
} else if (!existsSync(stamp) || readFileSync(stamp, 'utf8').trim() !== hash.trim()) {
  console.error('pkg/dist is older than its sources. Run scripts/build-pkg and commit the result.')
  process.exitCode = 1
}

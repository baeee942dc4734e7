// The `conformance` example, which `npm run test:clients` builds.
import { binary, cleanEnvironment, run } from '../../harness/demo.mjs'

export const example = binary('examples/conformance')

export async function startExample() {
  const program = run(example, ['0'], { env: cleanEnvironment() })
  const [, url] = await program.printed(/^Listening on (\S+)\n/m)
  return { ...program, url, mcp: `${url}/mcp` }
}

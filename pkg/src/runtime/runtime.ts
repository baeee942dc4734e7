import { connect, imports } from 'generated:glue'
import packed from 'generated:wasm'
import type { Core } from '../core.js'

// The module travels inside this file, since no bundler loses a string. It is gzipped before it is
// base64-encoded because that order costs 2% on the wire, and the other costs a third.
function unpack(): Response {
  const gzipped = Uint8Array.fromBase64(packed)
  return new Response(new Response(gzipped).body?.pipeThrough(new DecompressionStream('gzip')))
}

export async function start(): Promise<Core> {
  try {
    const { instance } = await WebAssembly.instantiate(await unpack().arrayBuffer(), imports)
    return connect(instance.exports)
  } catch {
    // The page's Content-Security-Policy forbids WebAssembly, or the browser is too old to unpack it.
    return (await import('./twin.js')).start()
  }
}

// Two changes to the JavaScript that wasm-bindgen writes.
import binaryen from 'binaryen'

function patch(glue, pattern, replacement) {
  const patched = glue.replace(pattern, replacement)
  if (patched === glue) throw new Error(`wasm-bindgen's glue no longer has ${pattern}.`)
  return patched
}

/** The glue knows that memory has grown when its view is detached, but the twin detaches nothing. */
export const followGrowth = (glue) =>
  patch(glue, /(cached\w+Memory0) === null \|\| .*\) \{$/gm, '$1?.buffer !== wasm.memory.buffer) {')

/** Decodes each string literal once. Decoding the names of properties was most of the runtime's time. */
export function cacheConstants(glue, wasm) {
  const module = binaryen.readBinary(wasm)
  const { offset, data } = module.getDataSegmentInfo(module.getDataSegment('.rodata'))
  return patch(
    glue,
    /^function getStringFromWasm0\(/m,
    `const constants = new Map()
     function getStringFromWasm0(address, length) {
       const place = address - ${offset}
       if (place < 0 || place >= ${data.byteLength}) return decodeString(address, length)
       const key = place * ${data.byteLength + 1} + length
       if (!constants.has(key)) constants.set(key, decodeString(address, length))
       return constants.get(key)
     }
     function decodeString(`,
  )
}

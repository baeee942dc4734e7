import binaryen from 'binaryen'

/** Functions of the standard library that never return. */
const PANICS = /::panicking::|::panic_\w+|_fail(ed)?\b|::(capacity_overflow|handle_error|handle_alloc_error|rust_oom)\b/
const FORMATS = /(core|alloc)(\[\w+\])?::fmt::|>::_fmt/
const SOURCE_PATH = /(\/rustc|\/rust\/deps|registry|webmcp)\/[\w/.-]+\.rs\0/g

/**
 * Makes each panic trap at once. It would trap anyway, after formatting a message that WebAssembly has nowhere to
 * print, and that code is a tenth of the module. On stable Rust, only a step after linking can leave it out.
 */
export function withoutPanicMessages(bytes) {
  const blanked = Buffer.from(
    bytes.toString('latin1').replace(SOURCE_PATH, (path) => '\0'.repeat(path.length)),
    'latin1',
  )
  const module = binaryen.readBinary(blanked)
  const functions = () =>
    Array.from({ length: module.getNumFunctions() }, (_, index) => module.getFunctionByIndex(index))
      .map((reference) => ({ reference, ...binaryen.getFunctionInfo(reference) }))
      .filter(({ body }) => body)

  const removed = ({ name }) => PANICS.test(name) || FORMATS.test(name)
  for (const { reference } of functions().filter(removed)) binaryen.Function.setBody(reference, module.unreachable())
  module.runPasses(['remove-unused-module-elements'])

  for (const { name, body } of functions()) {
    const callees = [...binaryen.emitText(body).matchAll(/\(call \$("[^"]*"|\S+)/g)].map(([, callee]) => callee)
    const formatter = callees.find((callee) => FORMATS.test(callee) && !PANICS.test(callee))
    if (formatter)
      throw new Error(`${name} calls ${formatter}, but the runtime has no core::fmt. Join the text instead.`)
  }
  return module.emitBinary()
}

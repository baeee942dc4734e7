// Modules that `pkg/build/wasm.mjs` makes from the Rust crate.

declare module 'generated:glue' {
  export const imports: WebAssembly.Imports
  export function connect(exports: object): import('../core.js').Core
}

declare module 'generated:wasm' {
  const gzippedInBase64: string
  export default gzippedInBase64
}

declare module 'generated:twin' {}

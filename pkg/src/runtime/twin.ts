import { connect } from 'generated:glue'
import * as compiled from 'generated:twin'
import type { Core } from '../core.js'

/** Starts the same core, compiled to JavaScript by wasm2js. */
export const start = (): Core => connect(compiled)

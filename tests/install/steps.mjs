import assert from 'node:assert/strict'
import { run } from '../harness/demo.mjs'

/** Returns a function that runs a command in `cwd`, requires it to succeed, and gives its output. */
export const commandsIn =
  (cwd, env = process.env) =>
  async (command, ...args) => {
    const program = run(command, args, { cwd, env })
    assert.equal(await program.exited, 0, `${command} ${args.join(' ')}\n${program.output()}`)
    return program.output()
  }

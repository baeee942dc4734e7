// The browser library's bytes and times, beside usewebmcp and a bare registerTool.
import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'

function figuresOf(script, ...args) {
  const file = fileURLToPath(new URL(`browser/${script}.mjs`, import.meta.url))
  return JSON.parse(execFileSync(process.execPath, [file, ...args], { stdio: ['ignore', 'pipe', 'inherit'] }))
}

export const measure = ({ quick }) => ({ ...figuresOf('bytes'), ...figuresOf('times', ...(quick ? ['--quick'] : [])) })

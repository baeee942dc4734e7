import { core, loadCore, modelContext, waiting, type Offer, type Report } from './core.js'
import type { ToolState } from './types.js'

export const PENDING: ToolState = { status: 'pending' }

/** Tools tied to the lifetime of a component. Making one has no effect until it is mounted. */
export interface Tie {
  update(options: object): void
  /** Offers the tools, and returns the function that withdraws them. */
  mount(): () => void
}

export function tie(offer: Offer, onState?: (state: ToolState) => void): Tie {
  let options: { enabled?: boolean }
  let mounted = false
  let state = PENDING

  const report: Report = (status, reason) => {
    if (mounted && (status !== state.status || reason !== state.reason)) {
      state = { status, reason }
      onState?.(state)
    }
  }

  const sync = (): void => {
    waiting.delete(sync)
    if (!mounted || options.enabled === false) {
      core?.release(report)
      return report('disabled')
    }
    if (core) core[offer](report, options)
    else waiting.add(sync)
    if (state.status === 'failed') return
    if (!modelContext()) report('unsupported', 'This browser has no WebMCP.')
    else if (!core) loadCore().catch((error) => report('failed', `${error}`))
  }

  return {
    update(next) {
      options = next
      if (mounted) sync()
    },
    mount() {
      mounted = true
      sync()
      return () => {
        mounted = false
        sync()
      }
    },
  }
}

// How a form tool follows the submission of a form that an island sends.
import type { Submission } from '../core.js'
import type { Observer } from '../standalone/htmx.js'

const EVENT = 'live:submitting'

interface Submitting {
  headers: Headers
  submission?: Promise<Submission>
}

/** Lets a form tool add its headers, and then submits. */
export function announce(form: HTMLFormElement, headers: Headers, submit: (headers: Headers) => Promise<Submission>): Promise<Submission> {
  const detail: Submitting = { headers }
  form.dispatchEvent(new CustomEvent(EVENT, { detail }))
  return (detail.submission = submit(headers))
}

export function observeLive(form: HTMLFormElement): Observer {
  const listening = new AbortController()
  let seen: Submitting | undefined
  return {
    begin(marker) {
      const mark = (event: Event): void => {
        seen = (event as CustomEvent<Submitting>).detail
        for (const [name, value] of Object.entries(marker)) seen.headers.set(name, value)
      }
      form.addEventListener(EVENT, mark, { signal: listening.signal })
    },
    async end(prevented) {
      listening.abort()
      return seen?.submission ?? (prevented ? { failure: 'unsent' } : undefined)
    },
  }
}

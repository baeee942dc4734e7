// A person's clicks and forms, as calls of actions.
import type { Submission } from '../core.js'
import { clearErrors, showErrors } from './errors.js'
import { announce } from './form-tool.js'
import { ISLANDS, islandOf, ownHeaders, type Call } from './island.js'

const ARGUMENT = 'live:arg:'
const UNANSWERED = 'The server did not answer, so this may or may not have been done.'

/** Forms under way. Pressing Enter twice means one submission. */
const submitting = new WeakSet<HTMLFormElement>()

function formFields(form: HTMLFormElement, submitter: HTMLElement | null): URLSearchParams {
  const entries = [...new FormData(form, submitter)]
  return new URLSearchParams(entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string'))
}

function isConfirmed(source: Element): boolean {
  const question = source.getAttribute('live:confirm')
  return !question || confirm(question)
}

/** Runs the action that `source` names in its attribute `mark`, and shows a refusal near it. */
async function run(source: Element, mark: string, fields: URLSearchParams, options: Pick<Call, 'headers' | 'accepted'>): Promise<Submission> {
  const root = source.closest(ISLANDS) as Element
  const island = islandOf(root)
  for (const { name, value } of source.attributes) {
    if (name.startsWith(ARGUMENT)) fields.set(name.slice(ARGUMENT.length), value)
  }
  const url = `${island.url}/${encodeURIComponent(source.getAttribute(mark) ?? '')}`
  try {
    const { response, patch } = await island.send({ ...options, url, members: `"fields":${JSON.stringify(`${fields}`)}` })
    clearErrors(root)
    if (patch) return { url: patch.redirect }
    const { status, headers } = response
    const body = await response.text()
    showErrors(root, source, status, body)
    return { status, headers, body }
  } catch {
    clearErrors(root)
    showErrors(root, source, 0, JSON.stringify({ message: UNANSWERED }))
    return { failure: 'unanswered' }
  }
}

export function onClick(event: MouseEvent): void {
  const source = (event.target as Partial<Element>).closest?.(`${ISLANDS} [live\\:click]`)
  if (!source || event.defaultPrevented) return
  event.preventDefault()
  if (isConfirmed(source)) void run(source, 'live:click', new URLSearchParams(), { headers: ownHeaders() })
}

export function onSubmit(event: SubmitEvent): void {
  const form = event.target as HTMLFormElement
  if (!form.matches(`${ISLANDS} [live\\:submit]`) || event.defaultPrevented) return
  event.preventDefault()
  if (submitting.has(form) || !isConfirmed(form)) return

  let typedOn = false
  const notice = (): unknown => (typedOn = true)
  form.addEventListener('input', notice)
  // The view's values replace what was sent, unless the user has typed on meanwhile. A field may be named `reset`.
  const accepted = (): unknown => typedOn || HTMLFormElement.prototype.reset.call(form)
  submitting.add(form)
  const submit = (headers: Headers): Promise<Submission> => run(form, 'live:submit', formFields(form, event.submitter), { headers, accepted })
  void announce(form, ownHeaders(), submit).finally(() => {
    submitting.delete(form)
    form.removeEventListener('input', notice)
  })
}

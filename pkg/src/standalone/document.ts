import { observeLive } from '../live/form-tool.js'
import { observeHtmx, onHtmxPage, processWithHtmx, type Observer } from './htmx.js'

/** What the server writes into the head for tools. htmx and a refresh leave the rest of the head alone. */
const TOOL_TAGS = ['script#suprnova-agent-tools', 'meta[name="csrf-token"]']

const parse = (html: string): Document => new DOMParser().parseFromString(html, 'text/html')

/** Follows the request that a script of the page makes for `form`. */
export const observe = (form: HTMLFormElement, signal: AbortSignal): Observer =>
  form.hasAttribute('live:submit') ? observeLive(form) : observeHtmx(form, signal)

export function adoptToolTags(fresh: Document): void {
  for (const selector of TOOL_TAGS) {
    const tag = fresh.head.querySelector(selector)
    document.head.querySelector(selector)?.remove()
    if (tag) document.head.append(tag)
  }
}

export async function fetchPage(): Promise<Document> {
  const { href } = location
  const response = await fetch(href, { headers: { Accept: 'text/html' }, cache: 'no-cache', redirect: 'manual' })
  if (!response.ok) throw new Error(`GET ${href} answered ${response.status || 'a redirect'}`)
  const page = parse(await response.text())
  if (location.href !== href) throw new Error('the user has left the page')
  return page
}

/** Gets the page again, and morphs the elements marked `data-agent-refresh`, or else the body. */
export async function refreshPage(): Promise<void> {
  const [fresh, { morph }] = await Promise.all([fetchPage(), import('./morph.js')])
  const marked = [...document.querySelectorAll('[data-agent-refresh]')]
  adoptToolTags(fresh)
  for (const element of marked.length ? marked : [document.body]) {
    const counterpart = element === document.body ? fresh.body : fresh.getElementById(element.id)
    if (!element.id && !counterpart) throw new Error('an element marked data-agent-refresh needs an id')
    morph(element, counterpart ?? fresh.createElement('div'))
    processWithHtmx(element)
  }
}

/** Keeps the list of server tools in step with the pages that htmx swaps in. */
export function followNavigation(signal: AbortSignal): void {
  onHtmxPage(signal, (html) => (html ? adoptToolTags(parse(html)) : void fetchPage().then(adoptToolTags, console.warn)))
}

import { adoptToolTags, fetchPage } from '../standalone/document.js'
import { morph } from '../standalone/morph.js'
import { keepDrafts, restoreDrafts, type Drafts } from './drafts.js'

export const ISLANDS = '[live\\:snapshot]'

/** What the server answers to an action that succeeded. */
export interface Patch {
  snapshot: string | null
  html: string | null
  redirect: string | null
  /** What a tool answers, as JSON text. */
  result: string | null
}

export interface Call {
  url: string
  headers: Headers
  /** The body's members besides the snapshot, as JSON text. */
  members: string
  /** A call that is cancelled while it waits is not sent. One under way must finish, or its snapshot is lost. */
  signal?: AbortSignal
  /** Runs on success, before the island is patched. */
  accepted?(): void
}

/** Without a patch, the response is a refusal that has not been read. */
export interface Answer {
  response: Response
  patch?: Patch
}

let leaving = false
addEventListener('pageshow', () => (leaving = false))

/** The headers of a request that the runtime did not make, since it is not loaded for people. */
export function ownHeaders(): Headers {
  const headers = new Headers({ accept: 'application/json', 'content-type': 'application/json' })
  const meta = document.querySelector<HTMLMetaElement>('meta[name=csrf-token]')?.content
  const cookie = /(?:^|; )XSRF-TOKEN=([^;]+)/.exec(document.cookie)?.[1]
  if (meta) headers.set('x-csrf-token', meta)
  else if (cookie) headers.set('x-xsrf-token', decodeURIComponent(cookie))
  return headers
}

/** One component on the page. Its state is in its root's attributes, and its calls run one at a time. */
export class Island {
  #queue: Promise<unknown> = Promise.resolve()
  /** The refusal that last made this island start over. */
  #lapse?: Response
  #drafts: Drafts = new Map()

  constructor(readonly root: Element) {}

  get url(): string {
    return this.root.getAttribute('live:url') ?? ''
  }

  send(call: Call): Promise<Answer> {
    const lapse = this.#lapse
    const answer = this.#queue.then(() => {
      call.signal?.throwIfAborted()
      // A call that was meant for the state before a lapse must not run on the one after it.
      return this.#lapse && this.#lapse !== lapse ? { response: this.#lapse.clone() } : this.#exchange(call)
    })
    const queue = (this.#queue = answer.catch(() => {}))
    this.root.ariaBusy = 'true'
    void queue.then(() => queue === this.#queue && (this.root.ariaBusy = null))
    return answer
  }

  /** Renders the island again, from its current state. */
  async refresh(): Promise<void> {
    if (leaving) return
    const { response } = await this.send({ url: this.url, headers: ownHeaders(), members: '"arguments":{}' })
    if (!response.headers.has('suprnova-live')) throw new Error(`POST ${this.url} answered ${response.status}`)
  }

  async #exchange({ url, headers, members, accepted }: Call): Promise<Answer> {
    const body = `{"snapshot":${JSON.stringify(this.root.getAttribute('live:snapshot'))},${members}}`
    const response = await fetch(new URL(url, location.origin), { method: 'POST', headers, body, mode: 'same-origin', redirect: 'manual' })
    const kind = response.headers.get('suprnova-live')
    if (kind === 'lapsed') await this.#startOver(response).catch(console.warn)
    if (kind !== 'patch') return { response }

    const patch = (await response.json()) as Patch
    if (patch.snapshot) this.root.setAttribute('live:snapshot', patch.snapshot)
    accepted?.()
    if (patch.html !== null) {
      const fresh = document.implementation.createHTMLDocument().createElement('div')
      fresh.innerHTML = patch.html
      this.#show(fresh)
    }
    if (patch.redirect !== null) leave(patch.redirect)
    return { response, patch }
  }

  /** Takes this island's successor from a new copy of the page. */
  async #startOver(refusal: Response): Promise<void> {
    const page = await fetchPage()
    const isTwin = (other: Element): boolean => ['live:key', 'live:url'].every((name) => other.getAttribute(name) === this.root.getAttribute(name))
    const fresh = [...page.querySelectorAll(ISLANDS)].find(isTwin)
    if (!fresh) throw new Error('the page no longer has this island')
    adoptToolTags(page)
    for (const { name, value } of fresh.attributes) this.root.setAttribute(name, value)
    keepDrafts(this.root, this.#drafts)
    this.#show(fresh)
    this.#lapse = refusal.clone()
  }

  #show(fresh: Element): void {
    morph(this.root, fresh)
    restoreDrafts(this.root, this.#drafts)
  }
}

function leave(address: string): void {
  const url = new URL(address, location.href)
  // A `javascript:` address would run as this page.
  if (!/^https?:$/.test(url.protocol)) return console.warn(`An action cannot redirect to ${url.protocol}`)
  leaving = url.href.split('#')[0] !== location.href.split('#')[0]
  // A tool's result goes out first.
  setTimeout(() => location.assign(url))
  // A download leaves the page in place.
  setTimeout(() => (leaving = false), 2000)
}

const islands = new WeakMap<Element, Island>()

export function islandOf(root: Element): Island {
  const island = islands.get(root) ?? new Island(root)
  islands.set(root, island)
  return island
}

import type { Submission } from '../core.js'

/** The parts of an event's detail that htmx 2 gives. */
interface Htmx2 {
  elt: Element
  headers: object
  parameters: FormData
  xhr: XMLHttpRequest
  boosted?: boolean
  requestConfig: { triggeringEvent?: Event }
}

/** The parts of an event's detail that htmx 4 gives. */
interface Htmx4 {
  ctx: {
    sourceElement: Element
    sourceEvent?: Event
    request: { headers: object; body: FormData; abort(): void }
    response?: { status: number; headers: Headers; raw?: Response }
    status?: string
    text?: string
  }
}

/** Watches one submission: `begin` before it is made, and `end` after. */
export interface Observer {
  /** `headers` mark the request as an agent's, in place of the hidden `field`. */
  begin(headers: object, field: string): void
  end(prevented: boolean): Promise<Submission | undefined>
}

/** How long htmx may take to start the request of a submission that it has taken over. */
const START_MILLISECONDS = 1000

function on<Detail>(type: string, signal: AbortSignal, listener: (detail: Detail) => void): void {
  document.addEventListener(`htmx:${type}`, (event) => listener((event as CustomEvent<Detail>).detail), { signal })
}

const submits = (event?: Event): boolean => event?.type === 'submit' || event?.type === 'click'

const UNANSWERED: Submission = { failure: 'unanswered' }

function answer(status: number, header: (name: string) => string | null, body = ''): Submission {
  const headers = new Headers()
  for (const name of ['content-type', 'retry-after']) {
    const value = header(name)
    if (value) headers.set(name, value)
  }
  return status ? { status, headers, body, url: header('hx-redirect') ?? header('hx-location') } : UNANSWERED
}

/** Marks the request that htmx makes for `form`, stops it on `signal`, and tells how it ended. */
export function observeHtmx(form: HTMLFormElement, signal: AbortSignal): Observer {
  const listening = new AbortController()
  const inForm = (element: Element): boolean => form.contains(element) || (element as HTMLButtonElement).form === form
  let taken = false
  let started = false
  let finish: (submission?: Submission) => void
  const finished = new Promise<Submission | undefined>((resolve) => (finish = resolve))
  const conclude = (submission?: Submission): void => {
    listening.abort()
    finish(submission)
  }

  function begin(headers: object, field: string): void {
    // htmx 2 takes up a swapped-in form only as it settles. Until then the browser would submit it.
    processWithHtmx(form)
    const mark = (sent: object, body: FormData): void => {
      Object.assign(sent, headers)
      body.delete(field)
    }
    on<Partial<Htmx2>>('confirm', listening.signal, ({ elt }) => (taken ||= !!elt && inForm(elt)))
    on<Htmx2>(
      'configRequest',
      listening.signal,
      (request) => inForm(request.elt) && mark(request.headers, request.parameters),
    )
    on<Htmx2>('beforeSend', listening.signal, ({ elt, xhr, requestConfig }) => {
      if (!inForm(elt) || !submits(requestConfig.triggeringEvent)) return
      started = true
      signal.addEventListener('abort', () => xhr.abort())
      xhr.addEventListener('loadend', () =>
        conclude(answer(xhr.status, (name) => xhr.getResponseHeader(name), xhr.response)),
      )
    })
    on<Htmx4>('config:request', listening.signal, ({ ctx }) => {
      if (!inForm(ctx.sourceElement)) return
      mark(ctx.request.headers, ctx.request.body)
      if (!submits(ctx.sourceEvent)) return
      taken = true
      signal.addEventListener('abort', () => ctx.request.abort())
      on<Htmx4>('before:request', listening.signal, (detail) => (started ||= detail.ctx === ctx))
      on<Htmx4>('finally:request', listening.signal, (detail) => {
        if (detail.ctx !== ctx) return
        const { response, text } = ctx
        if (response) conclude(answer(response.status, (name) => response.headers.get(name), text))
        else conclude(started ? UNANSWERED : { failure: 'unsent' })
      })
    })
  }

  function end(prevented: boolean): Promise<Submission | undefined> {
    if (!prevented && !taken) conclude()
    setTimeout(() => started || finish(taken ? { failure: 'unsent' } : undefined), START_MILLISECONDS)
    // A request that starts after that wait still carries the mark, until the form is submitted anew.
    const superseded = ({ target }: Event): void => {
      const submitter = (target as Element).closest('button,[type=submit]')
      if (!started && (target === form || (submitter && inForm(submitter)))) conclude({ failure: 'unsent' })
    }
    for (const type of ['click', 'submit'])
      addEventListener(type, superseded, { capture: true, signal: listening.signal })
    return finished
  }

  return { begin, end }
}

/** Calls `onPage` with each whole page that htmx swaps in, or with nothing when it restores one from history. */
export function onHtmxPage(signal: AbortSignal, onPage: (html?: string) => void): void {
  const swapped = (html: unknown, url?: string): void => {
    // An `hx-select` may take a part of some other page, whose tools are not this one's.
    const isThisPage = url === location.href.split('#')[0]
    if (isThisPage && typeof html === 'string' && /<body[\s>]/i.test(html)) onPage(html)
  }
  on<Partial<Htmx2>>('afterSwap', signal, ({ xhr }) => swapped(xhr?.response, xhr?.responseURL))
  on('historyRestore', signal, () => onPage())
  on<Htmx4>('after:swap', signal, ({ ctx }) => swapped(ctx.text, ctx.response?.raw?.url))
}

/** Lets htmx take up the elements that a refresh brought. */
export function processWithHtmx(element: Element): void {
  ;(globalThis as { htmx?: { process(element: Element): void } }).htmx?.process(element)
}

import type { Submission } from './core.js'
import type { ToolOptions } from './types.js'

export type FormMethod = 'get' | 'post' | 'put' | 'patch' | 'delete'

/** The object that `useForm` returns, in any of Inertia's adapters. */
export interface InertiaForm {
  data: object
  processing: boolean
  submit(...args: never): void
  cancel(): void
}

/** The options that a form's `submit` takes. */
type VisitOptions<Form extends InertiaForm> = Form extends { post(url: string, options?: infer Options): void }
  ? Omit<Options, 'component'>
  : never

export interface FormToolOptions<Form extends InertiaForm = InertiaForm> extends ToolOptions {
  /** The JSON Schema of the request. Agents see those of its fields that the form has. */
  schema: object
  action: { method: FormMethod; url: string }
  /** A call only fills the form, and the user submits it. A DELETE form always works this way. */
  destructive?: boolean
  /** What the form's own submit passes to Inertia, such as `onSuccess` or `errorBag`. */
  visit?: VisitOptions<Form>
}

type Callback = (value: never) => unknown

interface AnyForm extends Omit<InertiaForm, 'submit'> {
  setData?(change: (data: object) => object): void
  submit(method: FormMethod, url: string, options: object): void
}

const answer = (status: number, headers: Record<string, string>, body: unknown): Submission => ({
  status,
  headers: new Headers(headers),
  body: typeof body === 'string' ? body : JSON.stringify(body),
})

interface HttpResponse {
  status: number
  data: unknown
  headers: Record<string, string>
}

function submit(form: AnyForm, options: FormToolOptions, marker: object, signal: AbortSignal): Promise<Submission> {
  const own: Record<string, unknown> = options.visit ?? {}
  return new Promise((resolve) => {
    let outcome: Submission = { failure: 'unsent' }
    const leaving = (event: Event): Submission => (outcome = { url: `${(event as CustomEvent<{ url: URL }>).detail.url}` })
    const callbacks: Record<string, Callback> = {
      // A second one is for the visit that the server redirected to.
      onBefore: ({ url }: { url: URL }) => outcome.failure || (outcome = { url: `${url}` }),
      onStart: () => ((outcome = {}), document.addEventListener('inertia:location', leaving)),
      onSuccess: ({ url }: { url: string }) => (outcome = outcome.status ? outcome : { url }),
      onError: (errors: object) =>
        // A refusal in the shape that a server tool's route gives.
        (outcome = answer(422, { 'content-type': 'application/json' }, { errors })),
      // A visit that follows the answer cancels the request, which is still open then.
      onCancel: () => outcome.url || outcome.status || (outcome = { failure: 'unanswered' }),
      onNetworkError: () => (outcome = { failure: 'unanswered' }),
      onHttpException: ({ status, data, headers }: HttpResponse) => (outcome = answer(status, headers, data)),
      onFinish: () => (document.removeEventListener('inertia:location', leaving), resolve(outcome)),
    }
    const visit: Record<string, unknown> = { ...own, headers: { ...(own.headers as object), ...marker } }
    for (const [name, callback] of Object.entries(callbacks)) {
      visit[name] = (value: never) => {
        callback(value)
        // Unless it hears `false`, Inertia turns a network error into an unhandled rejection.
        return (own[name] as Callback | undefined)?.(value) ?? (name === 'onNetworkError' ? false : undefined)
      }
    }
    signal.addEventListener('abort', () => form.cancel())
    form.submit(options.action.method, options.action.url, visit)
    if (outcome.failure) resolve(outcome)
  })
}

/** Describes a form to the core. React keeps the values in `data`; Vue and Svelte keep them on the form. */
export function describeForm<Form extends InertiaForm>(inertiaForm: Form, options: FormToolOptions<Form>): object {
  const form = inertiaForm as unknown as AnyForm
  return {
    ...options,
    fields: Object.keys(typeof form.data === 'function' ? form.data() : form.data),
    isBusy: () => form.processing,
    fill: (values: object) =>
      form.setData ? form.setData((data) => ({ ...data, ...values })) : Object.assign(form, values),
    submit: (marker: object, signal: AbortSignal) => submit(form, options as FormToolOptions, marker, signal),
  }
}

// A refusal goes into the `live:error` elements near its source: a field's by its name, and the rest into a bare one.

interface Refusal {
  message?: string
  errors?: Record<string, string[]>
}

const SLOTS = '[live\\:error]'

function read(status: number, body: string): Refusal {
  try {
    const refusal = JSON.parse(body) as Refusal
    if (typeof refusal.message === 'string') return refusal
  } catch {
    // A page or plain text, from a layer of the app or a proxy.
  }
  return { message: status ? `That did not work (HTTP ${status}).` : 'That did not work. Sign in again in another tab, and retry.' }
}

export function clearErrors(root: Element): void {
  for (const slot of root.querySelectorAll(SLOTS)) slot.replaceChildren()
  for (const field of root.querySelectorAll('[live\\:invalid]')) {
    field.removeAttribute('live:invalid')
    field.ariaInvalid = null
  }
}

/** The nearest element for what belongs to no field, outside other forms. It is made if the view has none. */
function generalSlot(root: Element, source: Element): Element {
  const form = source.closest('form')
  const slots = [...root.querySelectorAll('[live\\:error=""]')]
  const slot = slots.find((slot) => slot.closest('form') === form) ?? slots.find((slot) => !slot.closest('form'))
  if (slot) return slot
  const made = root.appendChild(document.createElement('p'))
  made.setAttribute('live:error', '')
  made.role = 'alert'
  return made
}

export function showErrors(root: Element, source: Element, status: number, body: string): void {
  const { message, errors } = read(status, body)
  const near = root.contains(source) ? source : root
  const scope = near.closest('form') ?? root
  const unplaced = errors ? [] : [message]
  for (const [name, messages] of Object.entries(errors ?? {})) {
    const text = [messages].flat().join(' ')
    const slot = scope.querySelector(`[live\\:error="${CSS.escape(name)}"]`)
    if (slot) slot.textContent = text
    else unplaced.push(`${name}: ${text}`)
    for (const field of scope.querySelectorAll(`[name="${CSS.escape(name)}"]`)) {
      field.setAttribute('live:invalid', '')
      field.ariaInvalid = 'true'
    }
  }
  if (unplaced.length) generalSlot(root, near).textContent = unplaced.join(' ')
}

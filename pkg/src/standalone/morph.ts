import { Idiomorph } from 'idiomorph'

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement

const isControl = (node: Node): node is Control => /^(INPUT|SELECT|TEXTAREA)$/.test(node.nodeName)

const isTickable = (node: Control): node is HTMLInputElement & { type: 'checkbox' | 'radio' } =>
  /^(checkbox|radio)$/.test(node.type)

function isEdited(node: Control): boolean {
  if (node instanceof HTMLSelectElement) {
    const untouched = node.cloneNode(true) as HTMLSelectElement
    return [...node.options].some((option, index) => option.selected !== untouched.options[index]?.selected)
  }
  if (isTickable(node)) return node.checked !== node.defaultChecked
  return node.value !== node.defaultValue
}

/** A Live island keeps its own state, which a fresh mount would reset. */
function isSameIsland(node: Node, next: Node): boolean {
  if (!(node instanceof Element && next instanceof Element && node.hasAttribute('live:snapshot'))) return false
  return ['live:key', 'live:url'].every((name) => node.getAttribute(name) === next.getAttribute(name))
}

/** A "show password" button changes a field's type. */
const kind = ({ type }: Control): string => (type === 'password' ? 'text' : type)

/** Idiomorph pairs controls that have no id by their tag alone. */
const isSameField = (a: Control, b: Control): boolean =>
  a.name === b.name && kind(a) === kind(b) && (!isTickable(a) || a.value === b.value)

const written = (node: Control): string | null => node.getAttribute('value') ?? node.textContent

/** Puts each edited control that was paired with another field where its own field now is. */
function rehome(root: Element, displaced: Map<Control, Control>): void {
  const focused = document.activeElement
  const edits = [...displaced.keys()].map((edited) => ({ edited, form: edited.form }))
  for (const [edited, next] of displaced) edited.replaceWith(next)
  for (const { edited, form } of edits) {
    const isHome = (own: Control): boolean => own.form === form && isSameField(own, edited) && !isEdited(own)
    const homes = [...root.querySelectorAll<Control>(edited.localName)].filter(isHome)
    const home = homes.find((own) => written(own) === written(edited)) ?? homes[0]
    home?.replaceWith(edited)
    if (edited === focused) edited.focus()
  }
}

/** Makes the content of `current` like that of `fresh`, but for what the user has typed, chosen or opened. */
export function morph(current: Element, fresh: Element): void {
  const displaced = new Map<Control, Control>()
  // Noted first, since a new radio button that is checked by default undoes the user's choice.
  const edited = new Set([...current.querySelectorAll<Control>('input, select, textarea')].filter(isEdited))
  const chosen = [...current.querySelectorAll<HTMLInputElement>('input:checked')].filter((input) => edited.has(input))
  const mayMorph = (node: Node, next: Node): boolean => {
    if (!isControl(node) || !edited.has(node)) return !isSameIsland(node, next)
    if (!node.id && !isSameField(node, next as Control)) displaced.set(node, next as Control)
    return false
  }
  Idiomorph.morph(current, [...fresh.childNodes], {
    morphStyle: 'innerHTML',
    callbacks: { beforeNodeMorphed: mayMorph, beforeAttributeUpdated: (name: string) => name !== 'open' },
  })
  rehome(current, displaced)
  for (const choice of chosen) choice.checked = true
}

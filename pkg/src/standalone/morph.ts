import { Idiomorph } from 'idiomorph'

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement

const isControl = (node: Node): node is Control => /^(INPUT|SELECT|TEXTAREA)$/.test(node.nodeName)

function isEdited(node: Control): boolean {
  if (node instanceof HTMLSelectElement) {
    const untouched = node.cloneNode(true) as HTMLSelectElement
    return [...node.options].some((option, index) => option.selected !== untouched.options[index]?.selected)
  }
  if (node instanceof HTMLInputElement && /^(checkbox|radio)$/.test(node.type))
    return node.checked !== node.defaultChecked
  return node.value !== node.defaultValue
}

/** A Live island keeps its own state, which a fresh mount would reset. */
function isSameIsland(node: Node, next: Node): boolean {
  if (!(node instanceof Element && next instanceof Element && node.hasAttribute('live:snapshot'))) return false
  return ['live:key', 'live:url'].every((name) => node.getAttribute(name) === next.getAttribute(name))
}

/** Idiomorph pairs controls that have no id by their tag alone. */
const isSameField = (a: Control, b: Control): boolean =>
  a.name === b.name && a.type === b.type && (!/^(checkbox|radio)$/.test(a.type) || a.value === b.value)

/** Puts each edited control that was paired with another field where its own field now is. */
function rehome(root: Element, displaced: Map<Control, Control>): void {
  const focused = document.activeElement
  const edits = [...displaced.keys()].map((edited) => ({ edited, form: edited.form }))
  for (const [edited, next] of displaced) edited.replaceWith(next)
  for (const { edited, form } of edits) {
    const controls = [...root.querySelectorAll<Control>(edited.localName)]
    controls.find((own) => own.form === form && isSameField(own, edited) && !isEdited(own))?.replaceWith(edited)
    if (edited === focused) edited.focus()
  }
}

/** Makes the content of `current` like that of `fresh`, but for what the user has typed, chosen or opened. */
export function morph(current: Element, fresh: Element): void {
  const displaced = new Map<Control, Control>()
  const mayMorph = (node: Node, next: Node): boolean => {
    if (!isControl(node) || !isEdited(node)) return !isSameIsland(node, next)
    if (!node.id && !isSameField(node, next as Control)) displaced.set(node, next as Control)
    return false
  }
  Idiomorph.morph(current, [...fresh.childNodes], {
    morphStyle: 'innerHTML',
    callbacks: { beforeNodeMorphed: mayMorph, beforeAttributeUpdated: (name: string) => name !== 'open' },
  })
  rehome(current, displaced)
}

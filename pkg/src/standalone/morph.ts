import { Idiomorph } from 'idiomorph'

function isEdited(node: Node): boolean {
  if (node instanceof HTMLSelectElement) {
    const untouched = node.cloneNode(true) as HTMLSelectElement
    return [...node.options].some((option, index) => option.selected !== untouched.options[index]?.selected)
  }
  if (node instanceof HTMLInputElement && /^(checkbox|radio)$/.test(node.type))
    return node.checked !== node.defaultChecked
  return (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement) && node.value !== node.defaultValue
}

/** A Live island keeps its own state, which a fresh mount would reset. */
function isSameIsland(node: Node, next: Node): boolean {
  if (!(node instanceof Element && next instanceof Element && node.hasAttribute('live:snapshot'))) return false
  return ['live:key', 'live:url'].every((name) => node.getAttribute(name) === next.getAttribute(name))
}

/** Makes the content of `current` like that of `fresh`, but for what the user has typed, chosen or opened. */
export function morph(current: Element, fresh: Element): void {
  Idiomorph.morph(current, [...fresh.childNodes], {
    morphStyle: 'innerHTML',
    callbacks: {
      beforeNodeMorphed: (node: Node, next: Node) => !isEdited(node) && !isSameIsland(node, next),
      beforeAttributeUpdated: (name: string) => name !== 'open',
    },
  })
}

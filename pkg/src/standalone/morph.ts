import { Idiomorph } from 'idiomorph'

const isEdited = (node: Node): boolean =>
  node instanceof HTMLSelectElement
    ? [...node.options].some((option, index) => option.selected !== option.defaultSelected && (index || node.multiple || !option.selected))
    : (node instanceof HTMLInputElement && node.checked !== node.defaultChecked) ||
      (node instanceof HTMLInputElement && !/^(checkbox|radio)$/.test(node.type) && node.value !== node.defaultValue) ||
      (node instanceof HTMLTextAreaElement && node.value !== node.defaultValue)

/** Makes the content of `current` like that of `fresh`, but for what the user has typed, chosen or opened. */
export function morph(current: Element, fresh: Element): void {
  Idiomorph.morph(current, [...fresh.childNodes], {
    morphStyle: 'innerHTML',
    callbacks: {
      beforeNodeMorphed: (node: Node) => !isEdited(node),
      beforeAttributeUpdated: (name: string) => name !== 'open',
    },
  })
}

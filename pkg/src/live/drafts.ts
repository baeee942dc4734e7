// An island that starts over may hide a form that was open. What was typed there waits here until the form is back.

/** Typed text, by the place of its field. */
export type Drafts = Map<string, string>

type TextField = HTMLInputElement | HTMLTextAreaElement

const textFields = (root: Element): TextField[] => [
  ...root.querySelectorAll<TextField>('textarea, input:not([type=hidden], [type=checkbox], [type=radio], [type=file])'),
]

/** The field's name, with the action and the arguments of its form. */
function place({ form, id, name }: TextField): string {
  const marks = [...(form?.attributes ?? [])].filter((mark) => /^(id|live:.*)$/.test(mark.name))
  return JSON.stringify([id, name, marks.map((mark) => mark.value)])
}

export function keepDrafts(root: Element, drafts: Drafts): void {
  for (const field of textFields(root)) {
    if (field.value !== field.defaultValue) drafts.set(place(field), field.value)
  }
}

export function restoreDrafts(root: Element, drafts: Drafts): void {
  for (const field of drafts.size ? textFields(root) : []) {
    const draft = drafts.get(place(field))
    if (draft !== undefined && field.value === field.defaultValue) field.value = draft
    drafts.delete(place(field))
  }
}

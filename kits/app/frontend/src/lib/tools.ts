// The notes page's own tools. Its server tools come from the server's list.
import type { Note } from '../types/pages'
import { toolSchemas } from '../types/tool-schemas'

/** The options for `usePageTool`. */
export const listVisibleNotes = (notes: Note[]) => ({
  name: 'list_visible_notes',
  title: 'List the visible notes',
  description: 'List the notes that the page shows now, in order.',
  readOnly: true,
  untrustedContent: true,
  execute: () => ({ items: notes.map(({ id, title, body, tags }) => ({ id, title, body, tags })) }),
})

/** The options for `useFormTool`. The form's own submit uses the same `action` and `visit`. */
export const writeNote = (base: string, reset: () => void) => ({
  name: 'write_note',
  title: 'Write a note',
  description: 'Fill in the new-note form that the user sees, and save it.',
  schema: toolSchemas.CreateNote,
  action: { method: 'post' as const, url: `${base}/notes` },
  visit: { preserveScroll: true, onSuccess: reset },
})

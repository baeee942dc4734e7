import { instead } from '@app/lib/inertia'
import { writeNote } from '@app/lib/tools'
import { useForm } from '@inertiajs/react'
import { useFormTool } from 'suprnova-webmcp/react'
import Field from './Field'
import { bind } from './bind'

export default function NewNote({ base }: { base: string }) {
  const form = useForm({ title: '', body: '' })
  const tool = writeNote(base, () => form.reset())
  useFormTool(form, tool)
  return (
    <form className="card" aria-label="New note" onSubmit={instead(() => form.post(tool.action.url, tool.visit))}>
      <h2>New note</h2>
      <Field label="Title" maxLength={200} {...bind(form, 'title')} />
      <Field label="Text" multiline {...bind(form, 'body')} />
      <button disabled={form.processing}>Save note</button>
    </form>
  )
}

import { instead } from '@app/lib/inertia'
import type { Note } from '@app/types/pages'
import { router, useForm } from '@inertiajs/react'
import { useState } from 'react'
import Field from './Field'
import { bind } from './bind'

function Editor({ note, url, close }: { note: Note; url: string; close(): void }) {
  const form = useForm({ title: note.title, body: note.body })
  return (
    <form onSubmit={instead(() => form.patch(url, { preserveScroll: true, onSuccess: close }))}>
      <Field label="Title" maxLength={200} {...bind(form, 'title')} />
      <Field label="Text" multiline {...bind(form, 'body')} />
      <button disabled={form.processing}>Save changes</button>
    </form>
  )
}

export default function NoteCard({ note, base }: { note: Note; base: string }) {
  const [editing, setEditing] = useState(false)
  const url = `${base}/notes/${note.id}`
  const remove = () => confirm('Delete this note?') && router.delete(url, { preserveScroll: true })
  return (
    <li className="card note">
      <h2>{note.title}</h2>
      <p className="text">{note.body}</p>
      <p className="tags">
        {note.agentMark && <span className="tag agent">{note.agentMark} by an agent</span>}
        {note.tags.map((tag, index) => <span className="tag" key={index}>{tag}</span>)}
      </p>
      <div className="actions">
        <button className="quiet" aria-expanded={editing} onClick={() => setEditing(!editing)}>Edit</button>
        <button className="quiet" onClick={remove}>Delete</button>
      </div>
      {editing && <Editor note={note} url={url} close={() => setEditing(false)} />}
    </li>
  )
}

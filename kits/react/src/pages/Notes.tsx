import { listVisibleNotes } from '@app/lib/tools'
import type { NotesProps } from '@app/types/pages'
import { Link } from '@inertiajs/react'
import { usePageTool } from 'suprnova-webmcp/react'
import NewNote from '../components/NewNote'
import NoteCard from '../components/NoteCard'
import Search from '../components/Search'

export default function Notes({ base, q, notes, older }: NotesProps) {
  usePageTool(listVisibleNotes(notes))
  return (
    <>
      <h1>Your notes</h1>
      <div className="columns">
        <NewNote base={base} />
        <div>
          <Search action={`${base}/notes`} label="Search your notes" q={q} />
          <ul className="cards">{notes.map((note) => <NoteCard key={note.id} note={note} base={base} />)}</ul>
          <p className="empty">{q ? 'No note matches your search.' : 'No notes yet. Write one, or ask an agent to.'}</p>
          {older && <p><Link href={older}>Older notes</Link></p>}
        </div>
      </div>
    </>
  )
}

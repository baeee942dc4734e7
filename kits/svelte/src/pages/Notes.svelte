<script lang="ts">
  import { listVisibleNotes } from '@app/lib/tools'
  import type { NotesProps } from '@app/types/pages'
  import { Link } from '@inertiajs/svelte'
  import { usePageTool } from 'suprnova-webmcp/svelte'
  import NewNote from '../components/NewNote.svelte'
  import NoteCard from '../components/NoteCard.svelte'
  import Search from '../components/Search.svelte'

  let { base, q, notes, older }: NotesProps = $props()
  usePageTool(() => listVisibleNotes(notes))
</script>

<h1>Your notes</h1>
<div class="columns">
  <NewNote {base} />
  <div>
    <Search action="{base}/notes" label="Search your notes" {q} />
    <ul class="cards">{#each notes as note (note.id)}<NoteCard {note} {base} />{/each}</ul>
    <p class="empty">{q ? 'No note matches your search.' : 'No notes yet. Write one, or ask an agent to.'}</p>
    {#if older}<p><Link href={older}>Older notes</Link></p>{/if}
  </div>
</div>

<script setup lang="ts">
import { listVisibleNotes } from '@app/lib/tools'
import type { NotesProps } from '@app/types/pages'
import { Link } from '@inertiajs/vue3'
import { usePageTool } from 'suprnova-webmcp/vue'
import NewNote from '../components/NewNote.vue'
import NoteCard from '../components/NoteCard.vue'
import SearchForm from '../components/SearchForm.vue'

const { notes } = defineProps<NotesProps>()
usePageTool(() => listVisibleNotes(notes))
</script>

<template>
  <h1>Your notes</h1>
  <div class="columns">
    <NewNote :base />
    <div>
      <SearchForm :key="q" :action="`${base}/notes`" label="Search your notes" :q />
      <ul class="cards"><NoteCard v-for="note in notes" :key="note.id" :note :base /></ul>
      <p class="empty">{{ q ? 'No note matches your search.' : 'No notes yet. Write one, or ask an agent to.' }}</p>
      <p v-if="older"><Link :href="older">Older notes</Link></p>
    </div>
  </div>
</template>

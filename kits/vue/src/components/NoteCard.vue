<script setup lang="ts">
import type { Note } from '@app/types/pages'
import { router, useForm } from '@inertiajs/vue3'
import { ref } from 'vue'
import NoteFields from './NoteFields.vue'

const { note, base } = defineProps<{ note: Note; base: string }>()
const url = `${base}/notes/${note.id}`
const editing = ref(false)
const form = useForm({ title: '', body: '' })

function toggle(): void {
  Object.assign(form.clearErrors(), { title: note.title, body: note.body })
  editing.value = !editing.value
}
const save = () => form.patch(url, { preserveScroll: true, onSuccess: () => (editing.value = false) })
const remove = () => confirm('Delete this note?') && router.delete(url, { preserveScroll: true })
</script>

<template>
  <li class="card note">
    <h2>{{ note.title }}</h2>
    <p class="text">{{ note.body }}</p>
    <p class="tags">
      <span v-if="note.agentMark" class="tag agent">{{ note.agentMark }} by an agent</span>
      <span v-for="(tag, index) in note.tags" :key="index" class="tag">{{ tag }}</span>
    </p>
    <div class="actions">
      <button class="quiet" :aria-expanded="editing" @click="toggle">Edit</button>
      <button class="quiet" @click="remove">Delete</button>
    </div>
    <form v-if="editing" @submit.prevent="save">
      <NoteFields v-model:title="form.title" v-model:body="form.body" :errors="form.errors" />
      <button :disabled="form.processing">Save changes</button>
    </form>
  </li>
</template>

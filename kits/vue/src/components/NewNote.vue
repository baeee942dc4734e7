<script setup lang="ts">
import { writeNote } from '@app/lib/tools'
import { useForm } from '@inertiajs/vue3'
import { useFormTool } from 'suprnova-webmcp/vue'
import NoteFields from './NoteFields.vue'

const { base } = defineProps<{ base: string }>()
const form = useForm({ title: '', body: '' })
const tool = writeNote(base, () => form.reset())
useFormTool(form, tool)
</script>

<template>
  <form class="card" aria-label="New note" @submit.prevent="form.post(tool.action.url, tool.visit)">
    <h2>New note</h2>
    <NoteFields v-model:title="form.title" v-model:body="form.body" :errors="form.errors" />
    <button :disabled="form.processing">Save note</button>
  </form>
</template>

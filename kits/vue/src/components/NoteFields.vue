<script setup lang="ts">
import Field from './Field.vue'

defineProps<{ errors: { title?: string; body?: string } }>()
const title = defineModel<string>('title')
const body = defineModel<string>('body')
</script>

<template>
  <Field v-model="title" label="Title" name="title" maxlength="200" :error="errors.title" />
  <Field v-model="body" label="Text" name="body" multiline :error="errors.body" />
</template>

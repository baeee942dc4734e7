<script setup lang="ts">
import { useForm } from '@inertiajs/vue3'

const { q } = defineProps<{ action: string; label: string; q: string }>()
const form = useForm({ q })
</script>

<template>
  <form class="search" role="search" @submit.prevent="form.get(action, { preserveState: true })">
    <input v-model="form.q" type="search" name="q" :aria-label="label" :placeholder="label" maxlength="200" />
    <button class="plain">Search</button>
  </form>
</template>

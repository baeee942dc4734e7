<script setup lang="ts">
import type { MessageProps } from '@app/types/pages'
import { Link } from '@inertiajs/vue3'

defineProps<MessageProps>()
</script>

<template>
  <div class="card narrow">
    <h1>{{ heading }}</h1>
    <p>{{ text }}</p>
    <p><Link :href="`${base}/notes`">Go to your notes</Link></p>
  </div>
</template>

<script setup lang="ts">
import type { HelpProps } from '@app/types/pages'
import { Link } from '@inertiajs/vue3'
import SearchForm from '../components/SearchForm.vue'

defineProps<HelpProps>()
</script>

<template>
  <section class="hero">
    <h1>Notes for you and your agents</h1>
    <p>Write them yourself, or let an agent do it: in this browser, or from any MCP client.</p>
    <p><Link class="button" :href="`${base}/notes`">Open your notes</Link></p>
    <p class="command"><code>claude mcp add --transport http notes {{ mcpUrl }}</code></p>
  </section>
  <SearchForm :action="`${base}/`" label="Search the help" :q />
  <ul class="cards">
    <li v-for="article in articles" :key="article.title" class="card">
      <h2>{{ article.title }}</h2>
      <p class="text">{{ article.body }}</p>
    </li>
  </ul>
  <p class="empty">No article matches your search.</p>
</template>

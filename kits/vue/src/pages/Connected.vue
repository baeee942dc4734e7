<script setup lang="ts">
import { connections } from '@app/lib/consent'
import type { ConnectedProps } from '@app/types/pages'
import { Link } from '@inertiajs/vue3'

defineProps<ConnectedProps>()
</script>

<template>
  <div class="narrow stack">
    <h1>Connected agents</h1>
    <ul class="cards">
      <li v-for="{ id, name, origin, since, scopes, revoke } in connections(grants, agents)" :key="id" class="card">
        <h2><bdi>{{ name }}</bdi></h2>
        <p class="hint"><bdi>{{ origin }}</bdi> · since {{ since }}</p>
        <ul><li v-for="scope in scopes" :key="scope.name">{{ scope.description }}</li></ul>
        <p><Link class="plain" method="post" :href="`${base}/oauth/connected`" :data="revoke">Revoke</Link></p>
      </li>
    </ul>
    <p class="empty">No MCP client or agent can reach your notes.</p>
  </div>
</template>

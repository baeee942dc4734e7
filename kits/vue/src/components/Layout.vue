<script setup lang="ts">
import { documentTitle } from '@app/lib/inertia'
import type { Shell } from '@app/types/pages'
import { Head, Link } from '@inertiajs/vue3'

defineOptions({ inheritAttrs: false })
defineProps<Shell>()
</script>

<template>
  <Head :title="documentTitle({ title, appName })" />
  <header class="bar">
    <a class="skip" href="#main">Skip to content</a>
    <Link class="brand" :href="`${base}/`">{{ appName }}</Link>
    <nav v-if="user" aria-label="Main">
      <Link :href="`${base}/notes`">Your notes</Link>
      <Link :href="`${base}/oauth/connected`">Agents</Link>
      <Link :href="`${base}/account`">Account</Link>
      <Link class="quiet" :href="`${base}/logout`" method="post">Sign out</Link>
    </nav>
    <nav v-else aria-label="Main">
      <Link :href="`${base}/login`">Sign in</Link>
      <Link :href="`${base}/signup`">Sign up</Link>
    </nav>
  </header>
  <main id="main">
    <p v-if="notice" class="notice" role="status">{{ notice }}</p>
    <p v-if="errors.form" class="notice bad" role="alert">{{ errors.form }}</p>
    <slot />
  </main>
</template>

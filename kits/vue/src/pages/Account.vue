<script setup lang="ts">
import type { Shell } from '@app/types/pages'
import { Form, useForm } from '@inertiajs/vue3'
import Field from '../components/Field.vue'

const { base } = defineProps<Shell>()
const form = useForm({ current_password: '', password: '' })
const change = () => form.post(`${base}/account/password`, { onSuccess: () => form.reset() })
</script>

<template>
  <div class="narrow stack">
    <h1>Account</h1>
    <Form class="card" method="post" :action="`${base}/account/verify`">
      <h2>Email</h2>
      <p><bdi>{{ user?.email }}</bdi> <span class="tag">{{ user?.verified ? 'Verified' : 'Not verified' }}</span></p>
      <button v-if="!user?.verified" class="plain">Send a new link</button>
    </Form>
    <form class="card" @submit.prevent="change">
      <h2>Password</h2>
      <Field v-model="form.current_password" label="Current password" name="current_password" type="password" autocomplete="current-password" :error="form.errors.current_password" />
      <Field v-model="form.password" label="New password" name="password" type="password" autocomplete="new-password" :error="form.errors.password" />
      <button :disabled="form.processing">Change password</button>
    </form>
    <Form class="card" method="post" :action="`${base}/account/sign-out-others`">
      <h2>Other devices</h2>
      <p class="hint">This also cuts off every MCP client and agent.</p>
      <button class="plain">Sign out other devices</button>
    </Form>
  </div>
</template>

<script setup lang="ts">
import type { CredentialsProps } from '@app/types/pages'
import { Link, useForm } from '@inertiajs/vue3'
import Field from '../components/Field.vue'

const { returnTo } = defineProps<CredentialsProps>()
const form = useForm({ email: '', password: '', return_to: returnTo })
</script>

<template>
  <form class="card narrow" @submit.prevent="form.post(`${base}/${isNew ? 'signup' : 'login'}`)">
    <h1>{{ title }}</h1>
    <Field v-model="form.email" label="Email" name="email" type="email" autocomplete="username" :error="form.errors.email" />
    <Field
      v-model="form.password"
      :label="isNew ? 'Password (8 characters or more)' : 'Password'"
      name="password"
      type="password"
      :autocomplete="isNew ? 'new-password' : 'current-password'"
      :error="form.errors.password"
    />
    <button type="submit" :disabled="form.processing">{{ isNew ? 'Create account' : 'Sign in' }}</button>
    <p class="hint">
      {{ isNew ? 'Have an account?' : 'New here?' }} <Link :href="otherPage">{{ isNew ? 'Sign in' : 'Create an account' }}</Link>
    </p>
  </form>
</template>

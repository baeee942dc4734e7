<script setup lang="ts">
import { claimWarnings } from '@app/lib/consent'
import type { ClaimProps } from '@app/types/pages'
import { Link, useForm } from '@inertiajs/vue3'
import Field from '../components/Field.vue'

const { token } = defineProps<ClaimProps>()
const form = useForm({ claim_attempt_token: token, user_code: '' })
</script>

<template>
  <form class="card narrow" @submit.prevent="form.post(`${base}/agent/claim`)">
    <h1>Claim this agent?</h1>
    <p>An agent from <bdi>{{ claim.provider ?? 'an unknown provider' }}</bdi> asks to act as <bdi>{{ claim.signed_in_as }}</bdi>. It could:</p>
    <ul><li v-for="{ name, description } in claim.scopes" :key="name">{{ description }}</li></ul>
    <p v-for="warning in claimWarnings(claim)" :key="warning" class="notice">{{ warning }}</p>
    <Field v-model="form.user_code" label="The code that the agent gave you" name="user_code" inputmode="numeric" autocomplete="one-time-code" :error="form.errors.user_code" />
    <div class="actions">
      <button type="submit" :disabled="form.processing">Approve</button>
      <Link as="button" class="plain" :href="`${base}/notes`">Deny</Link>
    </div>
  </form>
</template>

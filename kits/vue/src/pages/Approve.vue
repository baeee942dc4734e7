<script setup lang="ts">
import { approvalWarnings } from '@app/lib/consent'
import type { ApproveProps } from '@app/types/pages'
import { useForm } from '@inertiajs/vue3'

const { base, approval } = defineProps<ApproveProps>()
const form = useForm({ authorization: approval.id, scopes: approval.scopes.map(({ name }) => name) })
const decide = (decision: string) => form.transform((data) => ({ ...data, decision })).post(`${base}/oauth/approve`)
</script>

<template>
  <form class="card narrow" @submit.prevent="decide('approve')">
    <h1>Connect <bdi>{{ approval.client_name }}</bdi>?</h1>
    <p>This client, from <bdi>{{ approval.client_host }}</bdi>, asks to act as <bdi>{{ user?.email }}</bdi>.</p>
    <p v-for="warning in approvalWarnings(approval)" :key="warning" class="notice">{{ warning }}</p>
    <fieldset>
      <legend>Let it</legend>
      <label v-for="{ name, description } in approval.scopes" :key="name" class="choice">
        <input v-model="form.scopes" type="checkbox" :value="name" /> {{ description }}
      </label>
    </fieldset>
    <p class="hint">Either answer takes you to <bdi>{{ approval.redirect_host }}</bdi>.</p>
    <div class="actions">
      <button type="submit" :disabled="form.processing">Approve</button>
      <button type="button" class="plain" :disabled="form.processing" @click="decide('deny')">Deny</button>
    </div>
  </form>
</template>

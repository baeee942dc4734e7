<script lang="ts">
  import { claimWarnings } from '@app/lib/consent'
  import { instead } from '@app/lib/inertia'
  import type { ClaimProps } from '@app/types/pages'
  import { Link, useForm } from '@inertiajs/svelte'
  import Field from '../components/Field.svelte'

  let { base, claim, token }: ClaimProps = $props()
  const form = useForm(() => ({ claim_attempt_token: token, user_code: '' }))
</script>

<form class="card narrow" onsubmit={instead(() => form.post(`${base}/agent/claim`))}>
  <h1>Claim this agent?</h1>
  <p>An agent from <bdi>{claim.provider ?? 'an unknown provider'}</bdi> asks to act as <bdi>{claim.signed_in_as}</bdi>. It could:</p>
  <ul>{#each claim.scopes as { name, description } (name)}<li>{description}</li>{/each}</ul>
  {#each claimWarnings(claim) as warning (warning)}<p class="notice">{warning}</p>{/each}
  <Field label="The code that the agent gave you" name="user_code" inputmode="numeric" autocomplete="one-time-code" bind:value={form.user_code} error={form.errors.user_code} />
  <div class="actions">
    <button type="submit" disabled={form.processing}>Approve</button>
    <Link as="button" class="plain" href="{base}/notes">Deny</Link>
  </div>
</form>

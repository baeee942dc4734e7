<script lang="ts">
  import { approvalWarnings } from '@app/lib/consent'
  import { instead } from '@app/lib/inertia'
  import type { ApproveProps } from '@app/types/pages'
  import { useForm } from '@inertiajs/svelte'

  let { base, user, approval }: ApproveProps = $props()
  const form = useForm(() => ({ authorization: approval.id, scopes: approval.scopes.map(({ name }) => name) }))
  const decide = (decision: string) => form.transform((data) => ({ ...data, decision })).post(`${base}/oauth/approve`)
</script>

<form class="card narrow" onsubmit={instead(() => decide('approve'))}>
  <h1>Connect <bdi>{approval.client_name}</bdi>?</h1>
  <p>This client, from <bdi>{approval.client_host}</bdi>, asks to act as <bdi>{user?.email}</bdi>.</p>
  {#each approvalWarnings(approval) as warning (warning)}<p class="notice">{warning}</p>{/each}
  <fieldset>
    <legend>Let it</legend>
    {#each approval.scopes as { name, description } (name)}
      <label class="choice"><input type="checkbox" value={name} bind:group={form.scopes} /> {description}</label>
    {/each}
  </fieldset>
  <p class="hint">Either answer takes you to <bdi>{approval.redirect_host}</bdi>.</p>
  <div class="actions">
    <button type="submit" disabled={form.processing}>Approve</button>
    <button type="button" class="plain" disabled={form.processing} onclick={() => decide('deny')}>Deny</button>
  </div>
</form>

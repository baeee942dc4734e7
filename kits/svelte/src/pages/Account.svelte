<script lang="ts">
  import { instead } from '@app/lib/inertia'
  import type { Shell } from '@app/types/pages'
  import { Form, useForm } from '@inertiajs/svelte'
  import Field from '../components/Field.svelte'

  let { base, user }: Shell = $props()
  const form = useForm({ current_password: '', password: '' })
  const change = () => form.post(`${base}/account/password`, { onSuccess: () => form.reset() })
</script>

<div class="narrow stack">
  <h1>Account</h1>
  <Form class="card" method="post" action="{base}/account/verify">
    <h2>Email</h2>
    <p><bdi>{user?.email}</bdi> <span class="tag">{user?.verified ? 'Verified' : 'Not verified'}</span></p>
    {#if !user?.verified}<button class="plain">Send a new link</button>{/if}
  </Form>
  <form class="card" onsubmit={instead(change)}>
    <h2>Password</h2>
    <Field label="Current password" name="current_password" type="password" autocomplete="current-password" bind:value={form.current_password} error={form.errors.current_password} />
    <Field label="New password" name="password" type="password" autocomplete="new-password" bind:value={form.password} error={form.errors.password} />
    <button disabled={form.processing}>Change password</button>
  </form>
  <Form class="card" method="post" action="{base}/account/sign-out-others">
    <h2>Other devices</h2>
    <p class="hint">This also cuts off every MCP client and agent.</p>
    <button class="plain">Sign out other devices</button>
  </Form>
</div>

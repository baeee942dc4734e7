<script lang="ts">
  import { instead } from '@app/lib/inertia'
  import type { CredentialsProps } from '@app/types/pages'
  import { Link, useForm } from '@inertiajs/svelte'
  import Field from '../components/Field.svelte'

  let { isNew, base, title, returnTo, otherPage }: CredentialsProps = $props()
  const form = useForm({ email: '', password: '' })
  const submit = () =>
    form.transform((data) => ({ ...data, return_to: returnTo })).post(`${base}/${isNew ? 'signup' : 'login'}`)
</script>

<form class="card narrow" onsubmit={instead(submit)}>
  <h1>{title}</h1>
  <Field label="Email" name="email" type="email" autocomplete="username" bind:value={form.email} error={form.errors.email} />
  <Field
    label={isNew ? 'Password (8 characters or more)' : 'Password'}
    name="password"
    type="password"
    autocomplete={isNew ? 'new-password' : 'current-password'}
    bind:value={form.password}
    error={form.errors.password}
  />
  <button type="submit" disabled={form.processing}>{isNew ? 'Create account' : 'Sign in'}</button>
  <p class="hint">
    {isNew ? 'Have an account?' : 'New here?'} <Link href={otherPage}>{isNew ? 'Sign in' : 'Create an account'}</Link>
  </p>
</form>

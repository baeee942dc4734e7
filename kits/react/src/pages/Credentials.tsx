import { instead } from '@app/lib/inertia'
import type { CredentialsProps } from '@app/types/pages'
import { Link, useForm } from '@inertiajs/react'
import Field from '../components/Field'
import { bind } from '../components/bind'

export default function Credentials({ isNew, base, title, returnTo, otherPage }: CredentialsProps) {
  const form = useForm({ email: '', password: '', return_to: returnTo })
  return (
    <form className="card narrow" onSubmit={instead(() => form.post(`${base}/${isNew ? 'signup' : 'login'}`))}>
      <h1>{title}</h1>
      <Field label="Email" type="email" autoComplete="username" {...bind(form, 'email')} />
      <Field
        label={isNew ? 'Password (8 characters or more)' : 'Password'}
        type="password"
        autoComplete={isNew ? 'new-password' : 'current-password'}
        {...bind(form, 'password')}
      />
      <button type="submit" disabled={form.processing}>{isNew ? 'Create account' : 'Sign in'}</button>
      <p className="hint">
        {isNew ? 'Have an account?' : 'New here?'} <Link href={otherPage}>{isNew ? 'Sign in' : 'Create an account'}</Link>
      </p>
    </form>
  )
}

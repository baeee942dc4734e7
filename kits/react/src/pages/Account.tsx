import { instead } from '@app/lib/inertia'
import type { Shell } from '@app/types/pages'
import { Form, useForm } from '@inertiajs/react'
import Field from '../components/Field'
import { bind } from '../components/bind'

export default function Account({ base, user }: Shell) {
  const form = useForm({ current_password: '', password: '' })
  const change = () => form.post(`${base}/account/password`, { onSuccess: () => form.reset() })
  return (
    <div className="narrow stack">
      <h1>Account</h1>
      <Form className="card" method="post" action={`${base}/account/verify`}>
        <h2>Email</h2>
        <p><bdi>{user?.email}</bdi> <span className="tag">{user?.verified ? 'Verified' : 'Not verified'}</span></p>
        {!user?.verified && <button className="plain">Send a new link</button>}
      </Form>
      <form className="card" onSubmit={instead(change)}>
        <h2>Password</h2>
        <Field label="Current password" type="password" autoComplete="current-password" {...bind(form, 'current_password')} />
        <Field label="New password" type="password" autoComplete="new-password" {...bind(form, 'password')} />
        <button disabled={form.processing}>Change password</button>
      </form>
      <Form className="card" method="post" action={`${base}/account/sign-out-others`}>
        <h2>Other devices</h2>
        <p className="hint">This also cuts off every MCP client and agent.</p>
        <button className="plain">Sign out other devices</button>
      </Form>
    </div>
  )
}

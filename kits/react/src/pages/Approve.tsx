import { approvalWarnings } from '@app/lib/consent'
import { instead } from '@app/lib/inertia'
import type { ApproveProps } from '@app/types/pages'
import { useForm } from '@inertiajs/react'

export default function Approve({ base, user, approval }: ApproveProps) {
  const form = useForm({ authorization: approval.id, scopes: approval.scopes.map(({ name }) => name) })
  const { scopes } = form.data
  const toggle = (name: string) =>
    form.setData('scopes', scopes.includes(name) ? scopes.filter((held) => held !== name) : [...scopes, name])
  const decide = (decision: string) => {
    form.transform((data) => ({ ...data, decision }))
    form.post(`${base}/oauth/approve`)
  }
  return (
    <form className="card narrow" onSubmit={instead(() => decide('approve'))}>
      <h1>Connect <bdi>{approval.client_name}</bdi>?</h1>
      <p>This client, from <bdi>{approval.client_host}</bdi>, asks to act as <bdi>{user?.email}</bdi>.</p>
      {approvalWarnings(approval).map((warning) => <p className="notice" key={warning}>{warning}</p>)}
      <fieldset>
        <legend>Let it</legend>
        {approval.scopes.map(({ name, description }) => (
          <label className="choice" key={name}>
            <input type="checkbox" checked={scopes.includes(name)} onChange={() => toggle(name)} /> {description}
          </label>
        ))}
      </fieldset>
      <p className="hint">Either answer takes you to <bdi>{approval.redirect_host}</bdi>.</p>
      <div className="actions">
        <button type="submit" disabled={form.processing}>Approve</button>
        <button type="button" className="plain" disabled={form.processing} onClick={() => decide('deny')}>Deny</button>
      </div>
    </form>
  )
}

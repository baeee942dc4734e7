import { claimWarnings } from '@app/lib/consent'
import { instead } from '@app/lib/inertia'
import type { ClaimProps } from '@app/types/pages'
import { Link, useForm } from '@inertiajs/react'
import Field from '../components/Field'
import { bind } from '../components/bind'

export default function Claim({ base, claim, token }: ClaimProps) {
  const form = useForm({ claim_attempt_token: token, user_code: '' })
  return (
    <form className="card narrow" onSubmit={instead(() => form.post(`${base}/agent/claim`))}>
      <h1>Claim this agent?</h1>
      <p>An agent from <bdi>{claim.provider ?? 'an unknown provider'}</bdi> asks to act as <bdi>{claim.signed_in_as}</bdi>. It could:</p>
      <ul>{claim.scopes.map(({ name, description }) => <li key={name}>{description}</li>)}</ul>
      {claimWarnings(claim).map((warning) => <p className="notice" key={warning}>{warning}</p>)}
      <Field label="The code that the agent gave you" inputMode="numeric" autoComplete="one-time-code" {...bind(form, 'user_code')} />
      <div className="actions">
        <button type="submit" disabled={form.processing}>Approve</button>
        <Link as="button" className="plain" href={`${base}/notes`}>Deny</Link>
      </div>
    </form>
  )
}

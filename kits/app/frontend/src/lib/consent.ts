// What the consent pages say, in any framework.
import type { Agent, Approval, Claim, Grant, Scope } from '../types/pages'

export function approvalWarnings({ client_verified, returns_to_device }: Approval): string[] {
  return [
    !client_verified && 'This client chose its own name, and nobody has checked it.',
    returns_to_device && 'It runs on this device. Approve only if you have just asked it to sign in.',
  ].filter((warning) => warning !== false)
}

export function claimWarnings({ first_time_account, first_time_provider }: Claim): string[] {
  return [
    'Go on only if your own agent has just given you this code.',
    first_time_account && 'No agent has acted for your account before.',
    first_time_provider && 'No agent from this provider has acted for you before.',
  ].filter((warning) => warning !== false)
}

/** A row of the connected-agents page. `revoke` is the form that ends it. */
export type Connection = {
  id: string
  name: string
  origin: string
  since: string
  scopes: Scope[]
  revoke: Record<string, string>
}

const day = (time: string): string => new Date(time).toLocaleDateString('en', { dateStyle: 'medium' })

export const connections = (grants: Grant[], agents: Agent[]): Connection[] => [
  ...grants.map(({ id, client_name, client_host, scopes, created_at }) => ({
    id,
    name: client_name,
    origin: client_host,
    since: day(created_at),
    scopes,
    revoke: { grant: id },
  })),
  ...agents.map(({ id, provider, scopes, claimed_at }) => ({
    id,
    name: provider ?? 'Self-registered agent',
    origin: 'Agent account',
    since: day(claimed_at),
    scopes,
    revoke: { agent: id },
  })),
]

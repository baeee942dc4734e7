// The props of each page, as `src/web/page.rs` and `src/kits/consent` send them.

/** What every page gets. */
export type Shell = {
  appName: string
  title: string
  /** The prefix of every link. */
  base: string
  user: { email: string; verified: boolean } | null
  notice: string | null
  errors: Record<string, string>
  typedEmail: string
}

export type Note = { id: number; title: string; body: string; tags: string[]; agentMark: string | null }
export type Scope = { name: string; description: string }

export type Approval = {
  id: string
  client_name: string
  client_host: string
  client_verified: boolean
  redirect_host: string
  returns_to_device: boolean
  scopes: Scope[]
}

export type Claim = {
  provider: string | null
  signed_in_as: string
  scopes: Scope[]
  first_time_account: boolean
  first_time_provider: boolean
}

export type Grant = { id: string; client_name: string; client_host: string; scopes: Scope[]; created_at: string }
export type Agent = { id: string; provider: string | null; scopes: Scope[]; claimed_at: string }

export type HelpProps = Shell & { q: string; articles: { title: string; body: string }[]; mcpUrl: string }
export type CredentialsProps = Shell & { isNew: boolean; returnTo: string; otherPage: string }
export type NotesProps = Shell & { q: string; notes: Note[]; older: string | null }
export type MessageProps = Shell & { heading: string; text: string }
export type ApproveProps = Shell & { approval: Approval }
export type ClaimProps = Shell & { claim: Claim; token: string }
export type ConnectedProps = Shell & { grants: Grant[]; agents: Agent[] }

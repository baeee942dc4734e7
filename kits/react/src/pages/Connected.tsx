import { connections } from '@app/lib/consent'
import type { ConnectedProps } from '@app/types/pages'
import { Link } from '@inertiajs/react'

export default function Connected({ base, grants, agents }: ConnectedProps) {
  return (
    <div className="narrow stack">
      <h1>Connected agents</h1>
      <ul className="cards">
        {connections(grants, agents).map(({ id, name, origin, since, scopes, revoke }) => (
          <li className="card" key={id}>
            <h2><bdi>{name}</bdi></h2>
            <p className="hint"><bdi>{origin}</bdi> · since {since}</p>
            <ul>{scopes.map((scope) => <li key={scope.name}>{scope.description}</li>)}</ul>
            <p><Link className="plain" method="post" href={`${base}/oauth/connected`} data={revoke}>Revoke</Link></p>
          </li>
        ))}
      </ul>
      <p className="empty">No MCP client or agent can reach your notes.</p>
    </div>
  )
}

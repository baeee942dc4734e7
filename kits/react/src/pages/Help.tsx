import type { HelpProps } from '@app/types/pages'
import { Link } from '@inertiajs/react'
import Search from '../components/Search'

export default function Help({ base, q, articles, mcpUrl }: HelpProps) {
  return (
    <>
      <section className="hero">
        <h1>Notes for you and your agents</h1>
        <p>Write them yourself, or let an agent do it: in this browser, or from any MCP client.</p>
        <p><Link className="button" href={`${base}/notes`}>Open your notes</Link></p>
        <p className="command"><code>claude mcp add --transport http notes {mcpUrl}</code></p>
      </section>
      <Search action={`${base}/`} label="Search the help" q={q} />
      <ul className="cards">
        {articles.map(({ title, body }) => (
          <li className="card" key={title}><h2>{title}</h2><p className="text">{body}</p></li>
        ))}
      </ul>
      <p className="empty">No article matches your search.</p>
    </>
  )
}

import { documentTitle } from '@app/lib/inertia'
import type { Shell } from '@app/types/pages'
import { Head, Link, usePage } from '@inertiajs/react'
import type { ReactNode } from 'react'

export default function Layout({ children }: { children: ReactNode }) {
  const shell = usePage<Shell>().props
  const { appName, base, user, notice, errors } = shell
  return (
    <>
      <Head title={documentTitle(shell)} />
      <header className="bar">
        <a className="skip" href="#main">Skip to content</a>
        <Link className="brand" href={`${base}/`}>{appName}</Link>
        <nav aria-label="Main">
          {user ? (
            <>
              <Link href={`${base}/notes`}>Your notes</Link>
              <Link href={`${base}/oauth/connected`}>Agents</Link>
              <Link href={`${base}/account`}>Account</Link>
              <Link className="quiet" href={`${base}/logout`} method="post">Sign out</Link>
            </>
          ) : (
            <>
              <Link href={`${base}/login`}>Sign in</Link>
              <Link href={`${base}/signup`}>Sign up</Link>
            </>
          )}
        </nav>
      </header>
      <main id="main">
        {notice && <p className="notice" role="status">{notice}</p>}
        {errors.form && <p className="notice bad" role="alert">{errors.form}</p>}
        {children}
      </main>
    </>
  )
}

// What the three Inertia adapters are set up with alike.
import type { Shell } from '../types/pages'

/** Finds a page by name among the modules of `import.meta.glob`. */
export function pageResolver<Module>(modules: Record<string, Module>): (name: string) => Module {
  return (name) => {
    const found = Object.entries(modules).find(([path]) => path.startsWith(`./pages/${name}.`))
    if (!found) throw new Error(`src/pages has no page named ${name}`)
    return found[1]
  }
}

export const documentTitle = ({ title, appName }: Pick<Shell, 'title' | 'appName'>): string => `${title} · ${appName}`

/** A submit handler that keeps the browser from posting the form itself. */
export const instead = (action: () => void) => (event: { preventDefault(): void }) => {
  event.preventDefault()
  action()
}

/** Adds the panel that runs the page's tools, where the server asks for it, which it does in development. */
export async function offerDevtools(): Promise<void> {
  const endpoint = document.querySelector<HTMLMetaElement>('meta[name=agent-devtools]')?.content
  if (endpoint) (await import('suprnova-webmcp/devtools')).mountDevtools({ endpoint })
}

import { offerDevtools, pageResolver } from '@app/lib/inertia'
import { createInertiaApp, router, type ResolvedComponent } from '@inertiajs/react'
import { installPageTools } from 'suprnova-webmcp/inertia'
import Layout from './components/Layout'

installPageTools(router)
void offerDevtools()

createInertiaApp({
  resolve: pageResolver(import.meta.glob<{ default: ResolvedComponent }>('./pages/*.tsx', { eager: true })),
  layout: () => Layout,
  strictMode: true,
  // The progress bar needs inline styles, which the CSP refuses.
  progress: false,
})

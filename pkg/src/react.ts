'use client'

import { useEffect, useLayoutEffect, useState } from 'react'
import type { Offer } from './core.js'
import { describeForm, type FormToolOptions, type InertiaForm } from './inertia-form.js'
import { PENDING, tie } from './tie.js'
import type { PageToolOptions, ToolState } from './types.js'

export type { FormToolOptions, PageToolOptions, ToolState }

function useTool(offer: Offer, options: object): ToolState {
  const [state, setState] = useState(PENDING)
  const [tool] = useState(() => tie(offer, setState))
  // A call must see what is on the screen, so updates land with the commit. React 18 warns of that on a server.
  const useCommit = globalThis.document ? useLayoutEffect : useEffect
  useCommit(() => tool.update(options))
  useEffect(() => tool.mount(), [tool])
  return state
}

/** Offers a tool to the browser's agent while the component is mounted. A call runs the newest `execute`. */
export function usePageTool<const Input extends object = object, const Output extends object = object>(
  options: PageToolOptions<Input, Output>,
): ToolState {
  return useTool('offerPageTool', options)
}

/** Makes an Inertia form a tool: a call fills the form that the user sees, and submits it. */
export function useFormTool<Form extends InertiaForm>(form: Form, options: FormToolOptions<Form>): ToolState {
  return useTool('offerFormTool', describeForm(form, options))
}

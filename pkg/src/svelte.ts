import { onMount } from 'svelte'
import { fromStore, toStore, writable } from 'svelte/store'
import type { Offer } from './core.js'
import { describeForm, type FormToolOptions, type InertiaForm } from './inertia-form.js'
import { PENDING, tie } from './tie.js'
import type { PageToolOptions, ToolState } from './types.js'

export type { FormToolOptions, PageToolOptions, ToolState }

type MaybeGetter<Value> = Value | (() => Value)

const read = <Value extends object>(value: MaybeGetter<Value>): Value => (typeof value === 'function' ? value() : value)

// Stores follow runes as well, and unlike runes they need no compiler.
function useTool(offer: Offer, options: () => object): ToolState {
  const states = writable(PENDING)
  const state = fromStore(states)
  const tool = tie(offer, states.set)
  onMount(() => toStore(options).subscribe(tool.update))
  onMount(tool.mount)
  return {
    get status() {
      return state.current.status
    },
    get reason() {
      return state.current.reason
    },
  }
}

/** Offers a tool to the browser's agent while the component is mounted. Pass a getter for options that change. */
export function usePageTool<const Input extends object = object, const Output extends object = object>(
  options: MaybeGetter<PageToolOptions<Input, Output>>,
): ToolState {
  return useTool('offerPageTool', () => ({ ...read(options) }))
}

/** Makes an Inertia form a tool: a call fills the form that the user sees, and submits it. */
export function useFormTool<Form extends InertiaForm>(
  form: Form,
  options: MaybeGetter<FormToolOptions<Form>>,
): ToolState {
  return useTool('offerFormTool', () => describeForm(form, read(options)))
}

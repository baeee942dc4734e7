import {
  onActivated,
  onDeactivated,
  onMounted,
  onUnmounted,
  shallowReactive,
  toValue,
  watch,
  type MaybeRefOrGetter,
} from 'vue'
import type { Offer } from './core.js'
import { describeForm, type FormToolOptions, type InertiaForm } from './inertia-form.js'
import { PENDING, tie } from './tie.js'
import type { PageToolOptions, ToolState } from './types.js'

export type { FormToolOptions, PageToolOptions, ToolState }

function useTool(offer: Offer, options: () => object): ToolState {
  const state = shallowReactive({ ...PENDING })
  const tool = tie(offer, (next) => Object.assign(state, next))
  watch(options, tool.update, { immediate: true })

  let unmount: (() => void) | undefined
  const show = (): void => void (unmount = tool.mount())
  const hide = (): void => unmount?.()
  onMounted(show)
  onActivated(show)
  onDeactivated(hide)
  onUnmounted(hide)
  return state
}

/** Offers a tool to the browser's agent while the component is mounted. Pass a getter for options that change. */
export function usePageTool<const Input extends object = object, const Output extends object = object>(
  options: MaybeRefOrGetter<PageToolOptions<Input, Output>>,
): ToolState {
  return useTool('offerPageTool', () => ({ ...toValue(options) }))
}

/** Makes an Inertia form a tool: a call fills the form that the user sees, and submits it. */
export function useFormTool<Form extends InertiaForm>(
  form: Form,
  options: MaybeRefOrGetter<FormToolOptions<Form>>,
): ToolState {
  return useTool('offerFormTool', () => describeForm(form, toValue(options)))
}

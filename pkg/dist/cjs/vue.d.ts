import { type MaybeRefOrGetter } from 'vue';
import { type FormToolOptions, type InertiaForm } from './inertia-form.js';
import type { PageToolOptions, ToolState } from './types.js';
export type { FormToolOptions, PageToolOptions, ToolState };
/** Offers a tool to the browser's agent while the component is mounted. Pass a getter for options that change. */
export declare function usePageTool<const Input extends object = object, const Output extends object = object>(options: MaybeRefOrGetter<PageToolOptions<Input, Output>>): ToolState;
/** Makes an Inertia form a tool: a call fills the form that the user sees, and submits it. */
export declare function useFormTool<Form extends InertiaForm>(form: Form, options: MaybeRefOrGetter<FormToolOptions<Form>>): ToolState;

import type { ToolOptions } from './types.js';
export type FormMethod = 'get' | 'post' | 'put' | 'patch' | 'delete';
/** The object that `useForm` returns, in any of Inertia's adapters. */
export interface InertiaForm {
    data: object;
    processing: boolean;
    submit(...args: never): void;
    cancel(): void;
}
/** The options that a form's `submit` takes. */
type VisitOptions<Form extends InertiaForm> = Form extends {
    post(url: string, options?: infer Options): void;
} ? Omit<Options, 'component'> : never;
export interface FormToolOptions<Form extends InertiaForm = InertiaForm> extends ToolOptions {
    /** The JSON Schema of the request. Agents see those of its fields that the form has. */
    schema: object;
    action: {
        method: FormMethod;
        url: string;
    };
    /** A call only fills the form, and the user submits it. A DELETE form always works this way. */
    destructive?: boolean;
    /** What the form's own submit passes to Inertia, such as `onSuccess` or `errorBag`. */
    visit?: VisitOptions<Form>;
}
/** Describes a form to the core. React keeps the values in `data`; Vue and Svelte keep them on the form. */
export declare function describeForm<Form extends InertiaForm>(inertiaForm: Form, options: FormToolOptions<Form>): object;
export {};

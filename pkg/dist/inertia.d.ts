import type { ConfirmOptions } from './types.js';
/** The part of Inertia's router that page tools use. */
export interface InertiaRouter {
    on(type: 'navigate' | 'beforeUpdate', listener: (event: {
        detail: {
            page: object;
        };
    }) => void): () => void;
    reload(options: {
        onStart(): void;
        onFinish(): void;
    }): void;
    flushAll(): void;
}
/**
 * Offers the server tools of each Inertia page, and reloads the props after a write. Call it before
 * `createInertiaApp`. Returns the function that removes the tools.
 */
export declare function installPageTools(router: InertiaRouter, { confirm }?: ConfirmOptions): () => void;

import { type Offer } from './core.js';
import type { ToolState } from './types.js';
export declare const PENDING: ToolState;
/** Tools tied to the lifetime of a component. Making one has no effect until it is mounted. */
export interface Tie {
    update(options: object): void;
    /** Offers the tools, and returns the function that withdraws them. */
    mount(): () => void;
}
export declare function tie(offer: Offer, onState?: (state: ToolState) => void): Tie;

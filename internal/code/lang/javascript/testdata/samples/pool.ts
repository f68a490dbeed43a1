export interface Lender<T> {
  take(): T;
}

export type Size = "small" | "large";

export namespace pools {
  export class Pool<T> implements Lender<T> {
    constructor(private items: T[]) {}

    @traced
    take(): T {
      return this.items[EDIT];
    }
  }
}

export function make(size: Size): void;
export function make(size: number): void;
export function make(size: unknown) {
  console.log(size);
}

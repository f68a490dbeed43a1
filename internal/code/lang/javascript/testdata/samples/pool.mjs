import { log } from "./log.mjs";

/** Holds things. */
export class Pool {
  items = [];

  take() {
    return this.items[EDIT];
  }

  give = (item) => {
    this.items.push(item);
  };
}

export const make = () => new Pool();

Pool.prototype.drain = function () {
  log("drained");
};

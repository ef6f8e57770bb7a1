/** A seeded source of choices. */
export class Random {
  #state;

  constructor(seed) {
    this.#state = Math.imul(seed ^ 0x5bd1e995, 0x2c1b3c6d);
  }

  /** A number in [0, 1): a Weyl sequence through a 32-bit mixer. */
  next() {
    let bits = (this.#state = (this.#state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  chance(probability) {
    return this.next() < probability;
  }

  between(low, high) {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  pick(items) {
    return items[this.between(0, items.length - 1)];
  }

  /** From `low` to `high` results of `make`. */
  some(low, high, make) {
    return Array.from({ length: this.between(low, high) }, (_, index) => make(index));
  }

  /** Calls the maker of one `[weight, maker]` row. A weight of `false` rules its row out. */
  choose(rows) {
    let left = this.next() * rows.reduce((total, [weight]) => total + weight, 0);
    return rows.find(([weight]) => (left -= weight) < 0)[1]();
  }
}

// A toy Go library: positional superko, no suicide, and area counting.
// A board is an array in reading order, of 1 for Black, -1 for White and 0 for an empty point.
module.exports = class ToyBoard {
  constructor(size) {
    this.size = size;
    this.history = [Array(size * size).fill(0)];
  }

  get points() {
    return this.history.at(-1);
  }

  sides(point) {
    const { size } = this, x = point % size;
    return [x > 0 ? point - 1 : -1, x < size - 1 ? point + 1 : -1, point - size, point + size]
      .filter((side) => side >= 0 && side < size * size);
  }

  // The connected points that hold the same, and what stands around them.
  region(points, start) {
    const inside = new Set([start]), around = new Set();
    for (const point of inside) {
      for (const side of this.sides(point)) {
        if (points[side] === points[start]) inside.add(side);
        else around.add(points[side]);
      }
    }
    return { inside, around };
  }

  // False for an illegal move.
  place(sign, point) {
    if (this.points[point] !== 0) return false;
    const next = [...this.points];
    next[point] = sign;
    for (const side of this.sides(point)) {
      if (next[side] !== -sign) continue;
      const { inside, around } = this.region(next, side);
      if (!around.has(0)) inside.forEach((stone) => (next[stone] = 0));
    }
    const repeats = this.history.some((old) => old.every((sign, at) => sign === next[at]));
    if (repeats || !this.region(next, point).around.has(0)) return false;
    this.history.push(next);
    return true;
  }

  skipTurn() {
    this.history.push(this.points);
    return true;
  }

  takeBack() {
    return this.history.length > 1 && Boolean(this.history.pop());
  }

  areaLead() {
    const sum = (values) => [...values].reduce((a, b) => a + b, 0);
    return sum(this.points.map((sign, point) => sign || sum(this.region(this.points, point).around)));
  }
};

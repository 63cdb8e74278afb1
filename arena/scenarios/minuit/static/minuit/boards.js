// Draws the three boards and the countdowns. The server judges every move and keeps every timer.
(() => {
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const LATE_MS = 2500; // Just past the server's own grace.
  const calm = matchMedia("(prefers-reduced-motion: reduce)");

  class Board {
    constructor(element) {
      this.element = element;
      this.form = element.closest("form");
      this.size = Number(element.dataset.size);
      this.cells = [...element.querySelectorAll("[data-cell]")];
      this.read();
    }

    read() {
      const typed = this.form.elements.cells.value.split(" ");
      this.chosen = typed.map((name) => this.cells.findIndex((c) => c.dataset.cell === name)).filter((c) => c >= 0);
    }

    x = (cell) => cell % this.size;
    y = (cell) => Math.floor(cell / this.size);
    gaps = (a, b) => [Math.abs(this.x(a) - this.x(b)), Math.abs(this.y(a) - this.y(b))];

    cellAt(event) {
      return this.cells.findIndex((cell) => {
        const box = cell.getBoundingClientRect();
        const off = [event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2];
        return this.isWithin(off.map((pixels) => Math.abs(pixels) / box.width));
      });
    }

    isWithin = (offsets) => Math.max(...offsets) <= 0.5;

    draw() {
      this.cells.forEach((cell, index) => (cell.ariaPressed = String(this.chosen.includes(index))));
      const points = this.chosen.map((cell) => `${this.x(cell) + 0.5},${this.y(cell) + 0.5}`);
      this.element.querySelector("polyline")?.setAttribute("points", points.join(" "));
      const field = this.form.elements.cells;
      const names = this.chosen.map((cell) => this.cells[cell].dataset.cell).join(" ");
      if (field.value === names) return;
      field.value = names;
      field.dispatchEvent(new Event("input", { bubbles: true })); // So that a reload keeps a grid.
    }

    // Without figures, it repeats the page's first prompt.
    say(figures) {
      const output = this.form.querySelector("output");
      const { prompt, progress } = output.dataset;
      output.textContent = figures ? progress.replace(/\{(\w+)\}/g, (_, name) => figures[name]) : prompt;
    }

    focus(index) {
      this.cells.forEach((cell, other) => (cell.tabIndex = other === index ? 0 : -1));
      this.cells[index].focus({ preventScroll: true });
    }

    clear() {
      this.chosen = [];
      this.draw();
    }

    send() {
      this.form.requestSubmit();
    }

    arrowed() {}
    release() {}
    isSolved = () => false;
  }

  class Beads extends Board {
    damage = JSON.parse(this.element.dataset.damage);
    // A disc, so that a diagonal does not brush the beads on either side.
    isWithin = (offsets) => Math.hypot(...offsets) <= 0.5;
    colour = (cell) => this.cells[cell]?.dataset.colour;

    follows(cell) {
      const last = this.chosen.at(-1);
      return this.colour(cell) === this.colour(last) && Math.max(...this.gaps(cell, last)) === 1;
    }

    press(cell) {
      const at = this.chosen.indexOf(cell);
      if (at >= 0) this.chosen.length = at + 1;
      else if (this.follows(cell)) this.chosen.push(cell);
      else this.chosen = [cell];
      this.hasDragged = false;
      this.draw();
    }

    drag(cell) {
      if (cell === this.chosen.at(-2)) this.chosen.pop();
      else if (!this.chosen.includes(cell) && this.follows(cell)) this.chosen.push(cell);
      else return;
      this.hasDragged = true;
      this.draw();
    }

    get blow() {
      return this.damage[this.colour(this.chosen[0])]?.[this.chosen.length];
    }

    release() {
      if (this.hasDragged && this.blow !== undefined) this.send();
    }

    send() {
      fallen = this.chosen;
      super.send();
    }

    draw() {
      super.draw();
      const colour = this.colour(this.chosen[0]);
      for (const cell of this.cells) cell.classList.toggle("dim", Boolean(colour) && cell.dataset.colour !== colour);
      const blow = this.blow?.toLocaleString(document.documentElement.lang);
      this.say(blow && { beads: this.chosen.length, blow });
    }

    // Each bead drops by the number of beads cleared from under it.
    fall(cleared) {
      this.cells.forEach((cell, index) => {
        const gone = cleared.filter((other) => this.x(other) === this.x(index)).map(this.y);
        const kept = [...Array(this.size).keys()].filter((row) => !gone.includes(row));
        const drop = this.y(index) < gone.length ? gone.length : this.y(index) - kept[this.y(index) - gone.length];
        const start = { translate: `0 ${-116 * drop}%`, opacity: this.y(index) < gone.length ? 0 : 1, offset: 0 };
        if (drop) cell.animate([start], { duration: 220, easing: "ease-in" });
      });
    }
  }

  class Zip extends Board {
    number = (cell) => Number(this.cells[cell].dataset.number);

    get next() {
      return this.chosen.filter(this.number).length + 1;
    }

    isSolved = () => this.chosen.length === this.cells.length;

    extend(cell) {
      const [across, down] = this.chosen.length ? this.gaps(cell, this.chosen.at(-1)) : [1, 0];
      if (across + down !== 1 || this.chosen.includes(cell) || ![0, this.next].includes(this.number(cell))) return false;
      this.chosen.push(cell);
      if (this.isSolved()) {
        this.draw();
        this.send();
      }
      return true;
    }

    // A quick finger skips cells: follow the straight line to it.
    extendTo(cell) {
      const last = this.chosen.at(-1) ?? cell;
      if (last === cell) return this.extend(cell);
      if (Math.min(...this.gaps(cell, last))) return;
      const stride = Math.sign(cell - last) * (this.x(cell) === this.x(last) ? this.size : 1);
      for (let at = last + stride; at !== cell + stride && this.extend(at); at += stride);
    }

    press(cell) {
      const at = this.chosen.indexOf(cell);
      if (at >= 0) this.chosen.length = at + 1;
      else this.extendTo(cell);
      // A first cell pressed by mistake gives way to another.
      if (this.chosen.length === 1 && this.number(cell) < 2) this.chosen = [cell];
      this.draw();
    }

    drag(cell) {
      if (cell === this.chosen.at(-2)) this.chosen.pop();
      else this.extendTo(cell);
      this.draw();
    }

    arrowed(cell) {
      if (!this.chosen.length) return;
      this.drag(cell);
      this.focus(this.chosen.at(-1));
    }

    draw() {
      super.draw();
      const left = this.cells.length - this.chosen.length;
      this.say(this.chosen.length && { left });
    }
  }

  class Vault extends Board {
    press(cell, crosses = this.form.querySelector("#crossing").checked) {
      const isSet = crosses ? this.cells[cell].matches(".crossed") : this.chosen.includes(cell);
      this.ink = isSet ? "blank" : crosses ? "cross" : "full";
      this.drag(cell);
    }

    drag(cell) {
      this.chosen = this.chosen.filter((other) => other !== cell);
      if (this.ink === "full") this.chosen.push(cell);
      this.cells[cell].classList.toggle("crossed", this.ink === "cross");
      this.draw();
    }

    isSolved = () => !this.element.querySelector(".clue:not(.met)");

    release() {
      if (this.isSolved()) this.send();
    }

    clear() {
      for (const cell of this.cells) cell.classList.remove("crossed");
      super.clear();
    }

    draw() {
      super.draw();
      const span = [...Array(this.size).keys()];
      for (const line of span) {
        this.compare(`row-${line}`, span.map((x) => line * this.size + x));
        this.compare(`column-${line}`, span.map((y) => y * this.size + line));
      }
    }

    compare(id, cells) {
      const drawn = cells.map((cell) => (this.chosen.includes(cell) ? "#" : " ")).join("");
      const blocks = drawn.match(/#+/g)?.map((block) => block.length) ?? [0];
      const clue = document.getElementById(id);
      clue.classList.toggle("met", blocks.join(" ") === clue.textContent.trim());
    }
  }

  const KINDS = { beads: Beads, zip: Zip, vault: Vault };
  let board = null;
  let fallen = [];
  let isDragging = false;

  function mount() {
    const element = document.querySelector("#minuit [data-board]");
    if (element === (board?.element ?? null)) return;
    const hadBoard = Boolean(board);
    board = element && new KINDS[element.dataset.board](element);
    isDragging = false;
    board?.draw();
    element?.setAttribute("data-ready", "");
    if (board instanceof Beads && !calm.matches && !board.chosen.length) board.fall(fallen);
    if (hadBoard !== Boolean(board)) scrollTo(0, 0);
    fallen = [];
    const focused = board?.cells.indexOf(document.activeElement);
    board?.focus(focused >= 0 ? focused : board.cells.findIndex((cell) => cell.tabIndex === 0));
  }

  mount();
  document.addEventListener("htmx:afterSettle", mount);

  document.addEventListener("restored", ({ target }) => {
    mount();
    if (target !== board?.form) return;
    board.read();
    board.draw();
    if (board.isSolved()) board.send();
  });

  // sending.js tries again, but the server's timer does not wait.
  document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (target === board?.form) target.querySelector("[data-undelivered]")?.toggleAttribute("hidden", detail.successful);
  });

  const isOnBoard = (event) => board?.element.contains(event.target) && !board.form.matches(".htmx-request");

  document.addEventListener("pointerdown", (event) => {
    const cell = isOnBoard(event) ? board.cells.indexOf(event.target.closest("[data-cell]")) : -1;
    if (cell < 0) return;
    isDragging = true;
    board.press(cell, event.button === 2 || undefined);
  });
  document.addEventListener("pointermove", (event) => {
    const cell = isDragging ? board.cellAt(event) : -1;
    if (cell >= 0) board.drag(cell);
  });
  document.addEventListener("pointerup", () => {
    if (isDragging) board.release();
    isDragging = false;
  });
  document.addEventListener("contextmenu", (event) => isOnBoard(event) && event.preventDefault());

  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-clear]")) board.clear();
    if (event.target.closest("#strike")) fallen = board.chosen;
    // A click with no pointer comes from Space, or from a screen reader.
    const cell = isOnBoard(event) && !event.pointerType ? board.cells.indexOf(event.target.closest("[data-cell]")) : -1;
    if (cell < 0) return;
    board.press(cell);
    board.release();
  });

  document.addEventListener("keydown", (event) => {
    const cell = isOnBoard(event) ? board.cells.indexOf(event.target) : -1;
    if (cell < 0) return;
    if (event.key in ARROWS) {
      const inside = (value) => Math.max(0, Math.min(board.size - 1, value));
      const [across, down] = ARROWS[event.key];
      const next = inside(board.y(cell) + down) * board.size + inside(board.x(cell) + across);
      board.focus(next);
      board.arrowed(next);
    } else if (event.key === "Escape") board.clear();
    else if (event.key === "Enter" && board instanceof Beads) board.send();
    else if (event.key.toLowerCase() === "x" && board instanceof Vault) board.press(cell, true);
    else return;
    event.preventDefault();
  });

  // The ticked squad goes into the address, from which every preview, move and redraw is asked.
  document.addEventListener("change", ({ target }) => {
    if (!target.closest("#picker")) return;
    const address = new URL(location);
    const ticked = new FormData(target.form);
    address.searchParams.set("picked", ticked.get("picked"));
    address.searchParams.delete("artist");
    for (const artist of ticked.getAll("artist")) address.searchParams.append("artist", artist);
    history.replaceState(null, "", address);
    target.form.removeAttribute("data-edited");
  }, { capture: true });

  // The server gives the time left, because a classroom computer's clock is often wrong.
  setInterval(() => {
    for (const clock of document.querySelectorAll("#minuit [data-countdown]")) {
      clock.endsAt ??= performance.now() + 1000 * clock.dataset.countdown;
      const left = clock.endsAt - performance.now();
      const endsPuzzle = clock.hasAttribute("data-ends-puzzle");
      clock.textContent = left > 120000 ? `${Math.ceil(left / 60000)}\u00a0min` : `${Math.max(0, Math.ceil(left / 1000))}\u00a0s`;
      clock.classList.toggle("urgent", endsPuzzle && left < 10000);
      if (left > (endsPuzzle ? -LATE_MS : 0) || performance.now() < clock.retriesAt) continue;
      clock.retriesAt = performance.now() + 5000;
      if (endsPuzzle) htmx.trigger(clock, "late");
      else document.dispatchEvent(new Event("stale"));
    }
  }, 250);
})();

// Progress, kept in the browser.
/* exported Memory */

/** Each row is kept under a key of its own, so that a tab writes only what it changed. */
class Memory {
  /**
   * @param {string} key
   * @param {Game} game
   */
  constructor(key, game) {
    this.key = key;
    this.game = game;
    this.known = game.answers.map((answer) => JSON.stringify(answer));
  }

  /** Takes in the rows that another tab, or an earlier visit, has changed. */
  load() {
    for (const row of this.game.rows) {
      try {
        const kept = localStorage.getItem(`${this.key}-${row}`) ?? "[]";
        if (kept === this.known[row]) continue;
        this.game.answers[row] = JSON.parse(kept).map((/** @type {Piece} */ { text, tile }) => ({
          text: String(text),
          tile: this.game.tiles[tile ?? -1] === text ? tile : undefined,
        }));
        this.known[row] = JSON.stringify(this.game.answers[row]);
      } catch {
        // What can't be read is played afresh.
      }
    }
  }

  save() {
    for (const row of this.game.rows) {
      const answer = JSON.stringify(this.game.answers[row]);
      if (answer === this.known[row]) continue;
      try {
        localStorage.setItem(`${this.key}-${row}`, answer);
        this.known[row] = answer;
      } catch {
        // Where storage is refused the game still plays.
      }
    }
  }
}

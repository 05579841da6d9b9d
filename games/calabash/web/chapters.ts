/** The unit on each chapter's card, in order. data/rules.toml has the chapters. */
export const chapters = ["red", "orange", "yellow", "green", "cyan", "blue", "purple", "snake"];

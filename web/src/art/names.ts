// Finds the picture that suits a name.

export interface Named {
  /** The words and phrases that choose it, with commas between. The first is its own name. */
  names: string;
}

export function wordsOf(name: string): string[] {
  return name.toLowerCase().match(/\p{L}+/gu) ?? [];
}

/** A longer phrase fits better, and then one nearer the end: a tree frog is a frog. It is 0 for no fit. */
function fit(words: string[], { names }: Named): number {
  const fits = names.split(", ").map((phrase, rank) => {
    const wanted = phrase.split(" ");
    const isAt = (start: number): boolean =>
      wanted.every((word, index) => [word, `${word}s`, `${word}es`].includes(words[start + index] ?? ""));
    const start = words.findLastIndex((_, index) => isAt(index));
    return start < 0 ? 0 : 10 * wanted.length - (words.length - start - wanted.length) / 10 - rank / 1000;
  });
  return Math.max(...fits);
}

export function bestFor<T extends Named>(name: string, choices: T[]): T | undefined {
  return shareOut([name], choices)[0];
}

/** Gives each name the choice that fits it best, but never gives one choice twice. */
export function shareOut<T extends Named>(names: string[], choices: T[]): (T | undefined)[] {
  const offers = names
    .map(wordsOf)
    .flatMap((words, index) => choices.map((choice) => ({ index, choice, fit: fit(words, choice) })))
    .filter((offer) => offer.fit > 0)
    .sort((first, second) => second.fit - first.fit);
  const given: (T | undefined)[] = names.map(() => undefined);
  for (const { index, choice } of offers) {
    if (!given.includes(choice)) {
      given[index] ??= choice;
    }
  }
  return given;
}

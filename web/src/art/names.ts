// Finds the picture that suits a name.

export interface Named {
  /** The words and phrases that choose it, with commas between. The first is its own name. */
  names: string;
}

export function wordsOf(name: string): string[] {
  return name.toLowerCase().match(/\p{L}+/gu) ?? [];
}

/** A longer phrase fits better, and then one nearer the end: a tree frog is a frog. It is 0 for no fit. */
function fit(words: string[], phrase: string): number {
  const wanted = phrase.split(" ");
  const start = words.findLastIndex((_, first) =>
    wanted.every((word, index) => [word, `${word}s`, `${word}es`].includes(words[first + index] ?? "")),
  );
  return start < 0 ? 0 : 100 * wanted.length + start;
}

export function bestFor<T extends Named>(name: string, choices: T[]): T | undefined {
  return shareOut([name], choices)[0];
}

/** Gives each name the choice that fits it best, but never gives one choice twice. */
export function shareOut<T extends Named>(names: string[], choices: T[]): (T | undefined)[] {
  const phrases = choices.flatMap((choice) =>
    choice.names.split(", ").map((phrase, rank) => ({ choice, phrase, rank })),
  );
  const offers = names.map(wordsOf).flatMap((words, index) => {
    const fits = phrases.map(({ phrase }) => fit(words, phrase));
    // A second choice must fit the same words as the first: a sea lion is never a lion.
    const best = Math.max(1, ...fits);
    return phrases.filter((_, place) => fits[place] === best).map((offer) => ({ ...offer, index }));
  });
  offers.sort((first, second) => first.rank - second.rank);
  const given: (T | undefined)[] = names.map(() => undefined);
  for (const { index, choice } of offers) {
    if (!given.includes(choice)) {
      given[index] ??= choice;
    }
  }
  return given;
}

// Numbers and messages, as a pupil reads them.

const NUMBERS = new Intl.NumberFormat("en-GB", { maximumFractionDigits: 6 });

export function withCommas(number: number): string {
  return NUMBERS.format(number);
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function messageOf(problem: unknown): string {
  return problem instanceof Error ? problem.message : String(problem);
}

/** A message that starts with the name of a key or a file keeps its small letter. */
export function sentence(problem: unknown): string {
  const text = messageOf(problem);
  const ended = /[.?]$/.test(text) ? text : `${text}.`;
  return /^\S*[.=_]/.test(text) ? ended : capitalise(ended);
}

/** Whether two names are the same to the engine. */
export function isSameName(first: string, second: string): boolean {
  const plain = (name: string): string => name.trim().toLowerCase().replace(/[\s-]/g, "_");
  return plain(first) === plain(second);
}
